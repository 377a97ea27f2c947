package dev.skep.server;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.server.rpc.CliService;
import dev.skep.server.state.Endpoint;
import dev.skep.server.state.RemoteSessions;
import dev.skep.server.transport.Caller;
import dev.skep.server.transport.Gate;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolDecorator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers one socket's requests, in their order. */
final class ClientConnection {
  private static final Logger LOG = LoggerFactory.getLogger(ClientConnection.class);
  private static final Duration LONG_CALL = Duration.ofMillis(300);

  private final long number;
  private final Socket socket;
  private final RemoteSessions sessions;
  private volatile @Nullable Endpoint endpoint;
  private volatile long lastMessage = System.nanoTime();

  /** Between a request and its response, when the connection's thread does not use the socket. */
  private boolean inCall;

  ClientConnection(long number, Socket socket, RemoteSessions sessions) {
    this.number = number;
    this.socket = socket;
    this.sessions = sessions;
  }

  /** Returns when the connection has ended. */
  void serve(Gate gate, Settings settings) {
    try {
      socket.setTcpNoDelay(true);
      socket.setKeepAlive(true);
      Caller caller = gate.admit(socket);
      socket.setSoTimeout(0);
      Endpoint from =
          new Endpoint(number, caller.login(), socket.getInetAddress().getHostAddress());
      endpoint = from;
      var processor = new TCLIService.Processor<>(new CliService(sessions, caller, from, settings));
      TProtocol protocol = new WatchedProtocol(caller.protocol());
      while (!socket.isClosed()) {
        processor.process(protocol, protocol);
      }
    } catch (IOException | TException | SkepException e) {
      LOG.info("The connection from {} ended: {}", socket.getInetAddress(), e.toString());
    } catch (RuntimeException e) {
      LOG.warn("The connection from {} failed", socket.getInetAddress(), e);
    } finally {
      close();
    }
  }

  /** Ends the connection if its client has gone, or has had no session for so long. */
  void check(Duration idleLimit) {
    Endpoint from = endpoint;
    Duration silence = Duration.ofNanos(System.nanoTime() - lastMessage);
    if (from != null
        && ((silence.compareTo(LONG_CALL) > 0 && hasVanishedInCall())
            || (silence.compareTo(idleLimit) > 0 && !isInCall() && !sessions.hasSession(from)))) {
      close();
    }
  }

  void close() {
    Endpoint from = endpoint;
    if (from != null) {
      sessions.disconnected(from);
    }
    try {
      socket.close();
    } catch (IOException e) {
      LOG.debug("The socket was closed already", e);
    }
  }

  /** Nothing reads the socket during a call, so its end would go unseen until the call's. */
  private synchronized boolean hasVanishedInCall() {
    if (!inCall) {
      return false;
    }
    try {
      if (socket.getInputStream().available() > 0) {
        return false;
      }
      socket.setSoTimeout(1);
      try {
        // A byte that came in this very moment cannot be put back, which breaks the stream too.
        int unused = socket.getInputStream().read();
        return true;
      } finally {
        socket.setSoTimeout(0);
      }
    } catch (SocketTimeoutException e) {
      return false;
    } catch (IOException e) {
      return true;
    }
  }

  private synchronized boolean isInCall() {
    return inCall;
  }

  private synchronized void setInCall(boolean now) {
    inCall = now;
    lastMessage = System.nanoTime();
  }

  private final class WatchedProtocol extends TProtocolDecorator {
    WatchedProtocol(TProtocol protocol) {
      super(protocol);
    }

    @Override
    public void readMessageEnd() throws TException {
      super.readMessageEnd();
      setInCall(true);
    }

    @Override
    public void writeMessageBegin(TMessage message) throws TException {
      setInCall(false);
      super.writeMessageBegin(message);
    }
  }
}
