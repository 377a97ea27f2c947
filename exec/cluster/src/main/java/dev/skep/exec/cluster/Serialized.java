package dev.skep.exec.cluster;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.job.Source;
import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.function.UnaryOperator;

/**
 * Java serialization between a client and its own tasks. Both run the same jars, and the bytes lie
 * only in folders that are private to the user.
 */
public final class Serialized {
  /** Puts one object in the place of another, or returns it. */
  public interface Substitution {
    Object apply(Object part) throws IOException;
  }

  private Serialized() {}

  public static byte[] write(Object value) throws IOException {
    return write(value, UnaryOperator.identity());
  }

  /**
   * Writes each source within the value as the one that {@code export} gives for it. Settings lose
   * their secrets, wherever a step may have kept some.
   */
  public static byte[] write(Object value, UnaryOperator<Source> export) throws IOException {
    return writeReplacing(
        value, part -> part instanceof Source source ? export.apply(source) : part);
  }

  /** Writes what {@code replacement} gives for each object within the value. */
  public static byte[] writeReplacing(Object value, Substitution replacement) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object part) throws IOException {
            if (part instanceof Settings settings) {
              return Secrets.of(settings).removeFrom(settings);
            } else if (part instanceof Throwable cause && !(cause instanceof SkepException)) {
              return asText(cause);
            }
            return replacement.apply(part);
          }
        }) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  /** A user's exception may hold anything, and its class is of no use to the reader. */
  private static Throwable asText(Throwable original) {
    Throwable text = new RuntimeException(original.toString(), original.getCause());
    text.setStackTrace(original.getStackTrace());
    return text;
  }

  /** Finds users' classes through the thread's context class loader. */
  public static <T> T read(byte[] bytes, Class<T> type) throws IOException {
    return read(bytes, type, part -> part);
  }

  /** Puts what {@code resolution} gives in the place of each object that is read. */
  public static <T> T read(byte[] bytes, Class<T> type, Substitution resolution)
      throws IOException {
    return read(bytes, type, resolution, found -> ObjectInputFilter.Status.UNDECIDED);
  }

  /** Reads, in the client, what a task has written. */
  public static <T> T readReport(byte[] bytes, Class<T> type) throws IOException {
    return read(bytes, type, part -> part, new ReportFilter());
  }

  private static <T> T read(
      byte[] bytes, Class<T> type, Substitution resolution, ObjectInputFilter filter)
      throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          {
            enableResolveObject(true);
          }

          @Override
          protected Object resolveObject(Object part) throws IOException {
            return resolution.apply(part);
          }

          @Override
          protected Class<?> resolveClass(ObjectStreamClass described)
              throws IOException, ClassNotFoundException {
            ClassLoader users = Thread.currentThread().getContextClassLoader();
            try {
              return Class.forName(described.getName(), false, users);
            } catch (ClassNotFoundException e) {
              return super.resolveClass(described);
            }
          }
        }) {
      in.setObjectInputFilter(filter);
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException("the class " + e.getMessage() + " is missing", e);
    }
  }
}
