import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** A calculator that, like many interpreters, has static state and calls System.exit. */
public class Rpn {
  private static final Deque<Long> STACK = new ArrayDeque<>();

  public static void main(String[] args) throws Exception {
    for (String word :
        Files.readString(Path.of(args[0])).replaceAll("#.*", "").strip().split("\\s+")) {
      switch (word) {
        case "+" -> STACK.push(pop() + pop());
        case "*" -> STACK.push(pop() * pop());
        case "depth" -> STACK.push((long) STACK.size());
        case "print" -> System.out.println(pop());
        default -> STACK.push(Long.parseLong(word));
      }
    }
  }

  private static long pop() {
    if (STACK.isEmpty()) {
      System.err.println("the stack is empty");
      System.exit(70);
    }
    return STACK.pop();
  }
}
