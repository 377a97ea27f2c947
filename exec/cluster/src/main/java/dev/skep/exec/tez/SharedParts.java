package dev.skep.exec.tez;

import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.input.TableSource;
import dev.skep.exec.job.Source;
import dev.skep.exec.kernel.BroadcastResource;
import dev.skep.exec.kernel.CompiledClass;
import dev.skep.exec.tez.task.SharedPart;
import java.io.IOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Serializes a statement's plans. What many tasks have in common is written once, and referred to
 * by a {@link SharedPart}, so a task's own plan is no larger than its list of splits.
 */
final class SharedParts {
  /** With the bytes of the part itself, and of all that it refers to. */
  private record Written(SharedPart reference, Map<String, byte[]> closure) {}

  private final Scratch scratch;
  private final IdentityHashMap<Object, Written> written = new IdentityHashMap<>();

  SharedParts(Scratch scratch) {
    this.scratch = scratch;
  }

  /** Adds the parts that the value refers to to {@code used}. */
  byte[] write(Object value, Map<String, byte[]> used) throws IOException {
    return Serialized.writeReplacing(
        value,
        each -> {
          if (each != value && isShared(each)) {
            Written part = part(each);
            used.putAll(part.closure());
            return part.reference();
          }
          return each instanceof Source source ? scratch.export(source) : each;
        });
  }

  private static boolean isShared(Object value) {
    return value instanceof CompiledClass
        || value instanceof BroadcastResource<?>
        || value instanceof TableSource.Reading;
  }

  private Written part(Object value) throws IOException {
    Written part = written.get(value);
    if (part == null) {
      Map<String, byte[]> closure = new HashMap<>();
      byte[] bytes = write(value, closure);
      boolean lasting = value instanceof CompiledClass;
      String name = lasting ? DigestUtils.sha256Hex(bytes) : String.valueOf(written.size());
      closure.put(name, bytes);
      part = new Written(new SharedPart(name, lasting), closure);
      written.put(value, part);
    }
    return part;
  }
}
