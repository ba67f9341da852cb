package dev.specsweep.sweep.testbed.tree;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Checksum;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.SealedFile;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.SuiteWatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The digest that a copy of a suite would have, without the copy. Only the files that changed since
 * the last one are read.
 *
 * @param added files that lie over the suite
 * @param requireUnchanged throws if the suite has been edited since it was listed
 */
record ContentDigest(
    Listing suite, Optional<Listing> added, StateFolder state, Runnable requireUnchanged) {
  private static final String CHECKSUMS = "checksums";

  /** Whether every file would have to be read. */
  static boolean startsCold(StateFolder state) {
    return Files.notExists(state.prepareOwn(CHECKSUMS));
  }

  String hex() {
    Path last = state.prepareOwn("digest");
    String key =
        SuiteStamps.of(suite) + added.map(files -> Checksum.ofAll(files.root())).orElse("") + " ";
    Optional<String> known =
        SealedFile.read(last).map(OsText::decode).filter(text -> text.startsWith(key));
    if (known.isPresent()) {
      return known.get().substring(key.length());
    }

    TreeIndex index = new TreeIndex(state.prepareOwn(CHECKSUMS), suite.taken());
    Map<String, String> checksums = checksums(index);
    added.ifPresent(
        files ->
            files.files().forEach(name -> checksums.put(name, Checksum.ofAll(files.path(name)))));
    String digest =
        FixtureTree.digestOf(Stream.concat(Stream.of(suite), added.stream()).toList(), checksums);
    requireUnchanged.run();
    try {
      index.save();
      if (SuiteStamps.areSettled(suite)) {
        SealedFile.write(last, OsText.encode(key + digest));
      }
    } catch (Fault e) {
      // Another sweep is writing the same, and without either the next one only reads more.
    }
    return digest;
  }

  private Map<String, String> checksums(TreeIndex index) {
    Map<String, String> checksums = new ConcurrentHashMap<>(suite.entries().size());
    List<Map.Entry<String, FileStamp>> unknown = new ArrayList<>();
    for (Map.Entry<String, FileStamp> file : suite.entries().entrySet()) {
      if (file.getValue().isFile()) {
        index
            .vouch(file.getValue(), file.getValue())
            .ifPresentOrElse(
                checksum -> checksums.put(file.getKey(), checksum), () -> unknown.add(file));
      }
    }
    unknown.parallelStream().forEach(file -> checksums.put(file.getKey(), read(file.getKey())));
    unknown.forEach(
        file ->
            index.note(
                file.getValue(), file.getValue(), requireNonNull(checksums.get(file.getKey()))));
    return checksums;
  }

  /** If a file cannot be read, the attempt to copy it says why. */
  private String read(String name) {
    try {
      return Long.toHexString(Checksum.of(suite.path(name)));
    } catch (IOException e) {
      requireUnchanged.run();
      throw new SuiteWatch.NeedsCopy("");
    }
  }
}
