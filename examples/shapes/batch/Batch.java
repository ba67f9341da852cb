import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs a main class once for each spec. Each run gets its classes anew, so no static field carries
 * over. Usage: Batch MAIN MARK SPEC...
 */
public class Batch extends ClassLoader {
  private static final Map<String, byte[]> CLASSES = new HashMap<>();

  private static final class Exit extends Error {
    final int status;

    Exit(int status) {
      this.status = status;
    }
  }

  private Batch() {
    super(ClassLoader.getPlatformClassLoader());
  }

  public static void main(String[] args) throws Exception {
    for (int i = 2; i < args.length; i++) {
      int status = 0;
      try {
        new Batch()
            .loadClass(args[0])
            .getMethod("main", String[].class)
            .invoke(null, (Object) new String[] {args[i]});
      } catch (InvocationTargetException e) {
        // A status of 126 or more has the spec run alone.
        status = e.getCause() instanceof Exit exit ? exit.status & 255 : 255;
      }
      System.out.println(args[1] + status);
      System.err.println(args[1] + status);
    }
  }

  /** The interpreter calls this in place of System.exit. */
  public static void exit(int status) {
    throw new Exit(status);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.equals("Batch")) {
      return Batch.class;
    }
    if (!CLASSES.containsKey(name)) {
      try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
        if (in == null) {
          throw new ClassNotFoundException(name);
        }
        CLASSES.put(name, withOwnExit(in.readAllBytes()));
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
    return defineClass(name, CLASSES.get(name), 0, CLASSES.get(name).length);
  }

  /** Adds this class to a class file's constants, and points System.exit at it. */
  private static byte[] withOwnExit(byte[] file) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(file);
    int count = in.getChar(8);
    int[] at = new int[count];
    int end = 10;
    for (int i = 1; i < count; i++) {
      at[i] = end;
      int tag = file[end];
      end +=
          switch (tag) {
            case 1 -> 3 + in.getChar(end + 1);
            case 7, 8, 16, 19, 20 -> 3;
            case 15 -> 4;
            case 5, 6 -> 9;
            default -> 5;
          };
      i += tag == 5 || tag == 6 ? 1 : 0;
    }
    for (int method : at) {
      if (method > 0
          && file[method] == 10
          && nameOf(in, at, method + 1).equals("java/lang/System")
          && nameOf(in, at, method + 3).equals("exit")) {
        in.putChar(method + 1, (char) (count + 1));
      }
    }
    in.putChar(8, (char) (count + 2));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(file, 0, end);
    out.write(1);
    out.writeUTF("Batch");
    out.write(7);
    out.writeChar(count);
    out.write(file, end, file.length - end);
    return bytes.toByteArray();
  }

  /** The name in the constant whose index stands at an offset. */
  private static String nameOf(ByteBuffer in, int[] at, int offset) {
    int text = at[in.getChar(at[in.getChar(offset)] + 1)];
    return new String(in.array(), text + 3, in.getChar(text + 1), StandardCharsets.UTF_8);
  }
}
