package dev.specsweep.record.files;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * SHA-256 over a sequence of values. Each goes in with its length, so no two sequences run
 * together.
 */
public final class Digest {
  private final MessageDigest sha;

  public Digest() {
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  /** The plain SHA-256 of a file, as {@code sha256sum} prints it. */
  public static String ofFile(Path file) {
    Digest digest = new Digest();
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest.sha)) {
      in.transferTo(OutputStream.nullOutputStream());
      return digest.hex();
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
  }

  public Digest add(String text) {
    return add(OsText.encode(text));
  }

  public Digest add(byte[] bytes) {
    sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
    sha.update(bytes);
    return this;
  }

  /** Ends the sequence. */
  public String hex() {
    return HexFormat.of().formatHex(sha.digest());
  }
}
