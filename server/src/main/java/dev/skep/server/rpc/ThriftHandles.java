package dev.skep.server.rpc;

import dev.skep.server.state.Handle;
import dev.skep.server.state.RemoteOperation;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;

/** Handles as they travel: two UUIDs of 16 bytes. */
final class ThriftHandles {
  private static final int BYTES = 16;

  private ThriftHandles() {}

  static THandleIdentifier write(Handle handle) {
    return new THandleIdentifier(bytes(handle.id()), bytes(handle.secret()));
  }

  static TOperationHandle write(RemoteOperation operation, TOperationType type) {
    return new TOperationHandle(write(operation.handle()), type, operation.hasResultSet());
  }

  static Handle read(THandleIdentifier identifier) {
    return new Handle(uuid(identifier.getGuid()), uuid(identifier.getSecret()));
  }

  private static ByteBuffer bytes(UUID uuid) {
    return ByteBuffer.allocate(BYTES)
        .putLong(uuid.getMostSignificantBits())
        .putLong(uuid.getLeastSignificantBits())
        .flip();
  }

  /** Bytes of another length become zero, which is no random UUID. */
  private static UUID uuid(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes.length == BYTES ? bytes : new byte[BYTES]);
    return new UUID(buffer.getLong(), buffer.getLong());
  }
}
