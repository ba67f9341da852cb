package dev.specsweep.sweep.testbed.inputs;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.testbed.tree.TreeIndex;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The digests that logs of releases up to 0.2.0 have for some parts. */
final class FormerDigests {
  private FormerDigests() {}

  /** A sweep of a few specs noted only the stamps of a large suite. */
  static String ofSuite(Listing suite) {
    ByteBuffer all =
        ByteBuffer.allocate(suite.entries().size() * (Integer.BYTES + TreeIndex.STAMP_BYTES));
    suite.entries().forEach((name, stamp) -> TreeIndex.put(stamp, all.putInt(name.hashCode())));
    return "stamps:" + Long.toHexString(Checksum.of(all.array()));
  }

  static String ofSources(Snapshot sources) {
    Digest digest = new Digest();
    Iterator<Long> checksums = sources.checksums().iterator();
    sources.files.keySet().forEach(file -> digest.add(OsText.of(file) + "\0" + checksums.next()));
    return digest.hex();
  }

  static String ofFolders(
      Collection<CommandFiles> interpreters, List<String> linkTargets, FileRules rules) {
    Digest digest = new Digest();
    Stream.concat(
            interpreters.stream().flatMap(files -> files.folders.stream()),
            linkTargets.stream().map(OsText::path).filter(path -> !NamedPaths.holdsNoInput(path)))
        .filter(folder -> !rules.holdsTheConfig(folder))
        .distinct()
        .sorted()
        .forEach(
            folder ->
                Snapshot.below(folder, rules.below(folder))
                    .only(file -> !rules.mayBeALog(file))
                    .addStamps(digest));
    return digest.hex();
  }
}
