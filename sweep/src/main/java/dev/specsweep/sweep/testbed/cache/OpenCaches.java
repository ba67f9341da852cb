package dev.specsweep.sweep.testbed.cache;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * The generation of the cache that each subject's sweeps use. A newer one closes the one before.
 */
public final class OpenCaches implements AutoCloseable {
  private final Map<String, Map.Entry<String, ReferenceCache>> bySubject = new HashMap<>();

  public synchronized ReferenceCache open(String subject, Path folder, String generation) {
    Map.Entry<String, ReferenceCache> open = bySubject.get(subject);
    if (open != null
        && open.getKey().equals(generation)
        && Files.isDirectory(folder.resolve(generation))) {
      return open.getValue();
    }
    if (open != null) {
      open.getValue().close();
    }
    ReferenceCache cache = new ReferenceCache(folder, generation, ReferenceCache.LARGEST);
    bySubject.put(subject, Map.entry(generation, cache));
    return cache;
  }

  @Override
  public synchronized void close() {
    bySubject.values().forEach(open -> open.getValue().close());
  }
}
