package dev.skep.exec.tez.master;

import dev.skep.exec.cluster.Serialized;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.apache.tez.dag.api.UserPayload;

/** Values in the byte buffers that Tez carries. */
public final class Payloads {
  private Payloads() {}

  public static UserPayload of(Serializable value) throws IOException {
    return UserPayload.create(ByteBuffer.wrap(Serialized.write(value)));
  }

  public static <T> T read(ByteBuffer payload, Class<T> type) throws IOException {
    return Serialized.read(bytes(payload), type);
  }

  public static byte[] bytes(ByteBuffer payload) {
    byte[] bytes = new byte[payload.remaining()];
    payload.duplicate().get(bytes);
    return bytes;
  }
}
