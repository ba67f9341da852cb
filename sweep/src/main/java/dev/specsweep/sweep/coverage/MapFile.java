package dev.specsweep.sweep.coverage;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.SealedFile;
import dev.specsweep.record.store.SpecId;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Keeps a map in the state folder. One that is damaged, or of another format, counts as none. */
public final class MapFile {
  /** Changes with the layout, and with what is taken for a reached line. */
  private static final int FORMAT = 1;

  private MapFile() {}

  public static void write(CoverageMap map, Path file) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(FORMAT);
      out.writeLong(map.made().toEpochMilli());
      out.writeInt(map.basis().size());
      for (Map.Entry<String, Map<String, String>> kind : map.basis().entrySet()) {
        write(kind.getKey(), out);
        out.writeInt(kind.getValue().size());
        for (Map.Entry<String, String> digest : kind.getValue().entrySet()) {
          write(digest.getKey(), out);
          write(digest.getValue(), out);
        }
      }
      out.writeInt(map.specs().size());
      for (Map.Entry<SpecId, CoverageMap.Entry> spec : map.specs().entrySet()) {
        write(spec.getKey().field(RecordVersion.NEWEST), out);
        out.writeInt(spec.getValue().number());
        out.writeLong(spec.getValue().stamp());
      }
      Map<ByteBuffer, Integer> sets = new HashMap<>();
      out.writeInt(map.sources().size());
      for (Source source : map.sources().values()) {
        write(source, sets, out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    SealedFile.write(file, bytes.toByteArray());
  }

  /** Most lines have the same specs as another, and then only that set's number is written. */
  private static void write(Source source, Map<ByteBuffer, Integer> sets, DataOutputStream out)
      throws IOException {
    write(source.name(), out);
    write(source.text(), out);
    out.writeInt(source.starts().size());
    for (Map.Entry<Integer, String> function : source.starts().entrySet()) {
      out.writeInt(function.getKey());
      write(function.getValue(), out);
    }
    out.writeInt(source.reach().size());
    for (Map.Entry<Integer, RoaringBitmap> line : source.reach().entrySet()) {
      RoaringBitmap specs = line.getValue().clone();
      specs.runOptimize();
      ByteBuffer set = ByteBuffer.allocate(specs.serializedSizeInBytes());
      specs.serialize(set);
      Integer earlier = sets.putIfAbsent(set.rewind(), sets.size());
      out.writeInt(line.getKey());
      out.writeInt(earlier == null ? -1 : earlier);
      out.write(earlier == null ? set.array() : new byte[0]);
    }
  }

  private static void write(String text, DataOutputStream out) throws IOException {
    byte[] bytes = OsText.encode(text);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  public static Optional<CoverageMap> read(Path file) {
    return SealedFile.read(file)
        .map(ByteBuffer::wrap)
        .filter(in -> in.remaining() > Integer.BYTES && in.getInt() == FORMAT)
        .map(MapFile::read);
  }

  private static CoverageMap read(ByteBuffer in) {
    CoverageMap map =
        new CoverageMap(
            Instant.ofEpochMilli(in.getLong()), new HashMap<>(), new HashMap<>(), new TreeMap<>());
    repeat(
        in,
        () -> {
          Map<String, String> digests =
              map.basis().computeIfAbsent(text(in), kind -> new HashMap<>());
          repeat(in, () -> digests.put(text(in), text(in)));
        });
    repeat(
        in,
        () ->
            map.specs()
                .put(
                    SpecId.parse(text(in), RecordVersion.NEWEST),
                    new CoverageMap.Entry(in.getInt(), in.getLong())));
    List<RoaringBitmap> sets = new ArrayList<>();
    repeat(
        in,
        () -> {
          Source source = new Source(text(in), text(in));
          repeat(in, () -> source.starts().put(in.getInt(), text(in)));
          repeat(in, () -> source.reach().put(in.getInt(), set(in, sets)));
          map.sources().put(source.name(), source);
        });
    return map;
  }

  private static void repeat(ByteBuffer in, Runnable step) {
    for (int left = in.getInt(); left > 0; left--) {
      step.run();
    }
  }

  private static String text(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return OsText.decode(bytes);
  }

  private static RoaringBitmap set(ByteBuffer in, List<RoaringBitmap> sets) {
    int earlier = in.getInt();
    if (earlier >= 0) {
      return sets.get(earlier);
    }
    RoaringBitmap set = new RoaringBitmap();
    try {
      set.deserialize(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    in.position(in.position() + set.serializedSizeInBytes());
    sets.add(set);
    return set;
  }
}
