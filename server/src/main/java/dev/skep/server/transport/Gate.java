package dev.skep.server.transport;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.session.Identity;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** Decides who may connect. */
public final class Gate {
  private Gate() {}

  /**
   * @param notes takes lines for the operator
   */
  public static Gate of(Settings settings, Consumer<String> notes) {
    if (!"NOSASL".equalsIgnoreCase(settings.get("hive.server2.authentication"))) {
      throw ErrorCode.UNSUPPORTED.raise("any hive.server2.authentication but NOSASL");
    }
    notes.accept("Clients are not authenticated.");
    return new Gate();
  }

  /** A socket to listen on, not yet bound. */
  public ServerSocket newServerSocket() throws IOException {
    return new ServerSocket();
  }

  /** Shakes hands, on the connection's own thread. The caller closes the socket. */
  public Caller admit(Socket socket) throws IOException, TTransportException {
    return new Unverified(new TBinaryProtocol(new TSocket(socket)), "");
  }

  private record Unverified(TProtocol protocol, String login) implements Caller {
    @Override
    public Identity identify(@Nullable String claimedUser, Map<String, String> configuration) {
      return new Identity(Objects.requireNonNullElse(claimedUser, "anonymous"));
    }
  }
}
