package dev.skep.server.transport;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.server.login.Authentication;
import dev.skep.server.login.SessionUsers;
import dev.skep.session.Identity;
import dev.skep.session.service.LoginSettings;
import dev.skep.session.service.ServerSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Decides who may connect. A connection's layers are the socket, {@link Tls} if it is on, the
 * {@link Wire}, {@link SaslFrames} unless the method is NOSASL, and the {@link RequestLimit}.
 */
public final class Gate {
  /** An entry takes many times its bytes in the heap. */
  private static final int MAX_COLLECTION_ENTRIES = 100_000;

  /** A request's text is held several times over while it is read and parsed. */
  private static final int HEAP_PER_REQUEST_BYTE = 32;

  private static final int MIN_PENDING_LOGINS = 8;

  private final Authentication authentication;
  private final SessionUsers users;
  private final @Nullable Tls tls;
  private final PendingLogins pending;
  private final int requestBytes;
  private final LargeRequests largeRequests;

  private Gate(Settings settings, Consumer<String> notes) {
    requestBytes = requestBytes(settings);
    largeRequests =
        new LargeRequests(
            Math.max(requestBytes, Runtime.getRuntime().maxMemory() / HEAP_PER_REQUEST_BYTE));
    long half = settings.get(ServerSettings.CONNECTIONS) / 2;
    pending = new PendingLogins((int) Math.max(MIN_PENDING_LOGINS, half), loginTimeout(settings));
    authentication = new Authentication(settings, notes);
    users = new SessionUsers(settings, authentication);
    tls = settings.get(LoginSettings.TLS) ? new Tls(settings) : null;
    InetAddress host = new InetSocketAddress(settings.get(ServerSettings.HOST), 0).getAddress();
    if (tls == null
        && authentication.takesPasswords()
        && host != null
        && !host.isLoopbackAddress()) {
      notes.accept(
          "WARNING: passwords cross the network in the clear. Set " + LoginSettings.TLS.key());
    }
  }

  /**
   * @param notes takes lines for the operator
   */
  public static Gate of(Settings settings, Consumer<String> notes) {
    // Thrift skips an unknown field by recursion, as deep as a client cares to nest it.
    TProtocolUtil.setMaxSkipDepth(TConfiguration.DEFAULT_RECURSION_DEPTH);
    return new Gate(settings, notes);
  }

  /** A socket to listen on, not yet bound. */
  public ServerSocket newServerSocket() throws IOException {
    return new ServerSocket();
  }

  /** Shakes hands, on the connection's own thread. The caller closes the socket. */
  public Caller admit(Socket socket) throws IOException, TTransportException {
    Runnable ended = pending.add(socket);
    try {
      return logIn(new Wire(tls == null ? socket : secure(socket, tls)), socket);
    } catch (IOException | TTransportException e) {
      // Load balancers connect and say nothing.
      if (!(e instanceof TTransportException end
          && end.getType() == TTransportException.END_OF_FILE)) {
        Throwable cause = ExceptionUtils.getRootCause(e);
        LoggerFactory.getLogger(Gate.class)
            .warn(
                "Refused a login from {}: {}", socket.getRemoteSocketAddress(), cause.getMessage());
      }
      throw e;
    } finally {
      ended.run();
    }
  }

  private static Socket secure(Socket socket, Tls tls) throws IOException, TTransportException {
    int first = socket.getInputStream().read();
    if (first != Wire.TLS) {
      throw misdirected(new Wire(socket), first, "this server needs TLS; add ;ssl=true to the URL");
    }
    return tls.secure(socket, new ByteArrayInputStream(new byte[] {Wire.TLS}));
  }

  private Caller logIn(Wire wire, Socket socket) throws IOException, TTransportException {
    InetAddress address = socket.getInetAddress();
    RequestAllowance allowance = new RequestAllowance(wire, socket, requestBytes, largeRequests);
    int first = wire.firstByte();
    if (!authentication.usesSasl()) {
      if (first != Wire.REQUEST) {
        throw misdirected(wire, first, "this server uses no SASL; add ;auth=noSasl to the URL");
      }
      return new Admitted(wire, protocol(wire, allowance), "", address, users);
    } else if (first != Wire.SASL) {
      throw misdirected(wire, first, "this server needs a login; take ;auth=noSasl out of the URL");
    }
    SaslFrames frames = new SaslFrames(wire, authentication, allowance);
    return new Admitted(wire, protocol(frames, allowance), frames.logIn(), address, users);
  }

  /** Answers in the client's own protocol. In Hive, each side would wait for the other. */
  private static TTransportException misdirected(Wire wire, int first, String advice) {
    return switch (first) {
      case -1 -> new TTransportException(TTransportException.END_OF_FILE);
      case Wire.SASL -> wire.refuseHandshake(advice);
      case Wire.REQUEST -> wire.refuseRequest(advice, wire);
      case Wire.TLS -> new TTransportException("the client asks for TLS, which is off");
      case Wire.SASL_FAILURE -> new TTransportException("the client gave up, as without a ticket");
      default -> new TTransportException("the client does not use Thrift's binary transport");
    };
  }

  private TProtocol protocol(TTransport layer, RequestAllowance allowance) {
    return new TBinaryProtocol(
        new RequestLimit(layer, allowance), requestBytes, MAX_COLLECTION_ENTRIES, true, true);
  }

  private static int requestBytes(Settings settings) {
    long bytes = settings.get(LoginSettings.REQUEST_BYTES);
    if (bytes <= 0) {
      throw ErrorCode.INVALID_SETTING.raise(
          bytes, LoginSettings.REQUEST_BYTES.key(), "expected a positive size");
    }
    return (int) Math.min(bytes, 1 << 30);
  }

  private static Duration loginTimeout(Settings settings) {
    Duration timeout = settings.get(LoginSettings.LOGIN_TIMEOUT);
    if (timeout.toMillis() <= 0) {
      throw ErrorCode.INVALID_SETTING.raise(
          timeout.toMillis() + "ms", LoginSettings.LOGIN_TIMEOUT.key(), "expected a positive time");
    }
    return timeout;
  }

  private record Admitted(
      Wire wire, TProtocol protocol, String login, InetAddress address, SessionUsers users)
      implements Caller {
    @Override
    public boolean hasHungUp() throws IOException {
      return wire.firstByte() < 0;
    }

    @Override
    public Identity identify(@Nullable String claimedUser, Map<String, String> configuration) {
      String claimed = claimedUser == null || claimedUser.isEmpty() ? "anonymous" : claimedUser;
      return users.identify(login.isEmpty() ? claimed : login, address, configuration);
    }
  }
}
