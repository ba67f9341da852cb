package dev.specsweep.sweep.spec;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.FolderEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Looks at each file of a listing again. No folder is read for that. */
public final class Rewrites {
  /** How many entries a thread takes at once. */
  private static final int SHARE = 1000;

  private Rewrites() {}

  /** A file that is gone, or whose stamp is not as it was listed. */
  public static Optional<String> anyIn(Listing listing) {
    List<Map.Entry<String, FileStamp>> all = listing.entries().entrySet().stream().toList();
    return IntStream.rangeClosed(0, all.size() / SHARE)
        .parallel()
        .mapToObj(i -> all.subList(i * SHARE, Math.min(all.size(), (i + 1) * SHARE)))
        .flatMap(share -> firstAmong(listing, share).stream())
        .findAny();
  }

  /** Neighbours in one folder are looked up together, so its path is walked once. */
  private static Optional<String> firstAmong(
      Listing listing, List<Map.Entry<String, FileStamp>> entries) {
    Neighbours group = new Neighbours("");
    for (Map.Entry<String, FileStamp> entry : entries) {
      if (entry.getValue().isFile() && !group.take(entry)) {
        Optional<String> rewritten = group.firstRewritten(listing);
        if (rewritten.isPresent()) {
          return rewritten;
        }
        group = new Neighbours(entry.getKey().substring(0, entry.getKey().lastIndexOf('/') + 1));
        group.take(entry);
      }
    }
    return group.firstRewritten(listing);
  }

  private record Neighbours(String prefix, List<String> names, List<FileStamp> stamps) {
    Neighbours(String prefix) {
      this(prefix, new ArrayList<>(), new ArrayList<>());
    }

    boolean take(Map.Entry<String, FileStamp> file) {
      String path = file.getKey();
      if (path.lastIndexOf('/') + 1 != prefix.length() || !path.startsWith(prefix)) {
        return false;
      }
      names.add(path.substring(prefix.length()));
      return stamps.add(file.getValue());
    }

    Optional<String> firstRewritten(Listing listing) {
      List<FolderEntry> now;
      try {
        now = FolderEntry.named(listing.path(prefix), names);
      } catch (IOException e) {
        now = List.of();
      }
      for (int i = 0; i < names.size(); i++) {
        if (i == now.size() || !now.get(i).stamp().equals(stamps.get(i))) {
          return Optional.of(prefix + names.get(i));
        }
      }
      return Optional.empty();
    }
  }
}
