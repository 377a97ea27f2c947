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
import java.util.concurrent.Executor;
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
  private volatile @Nullable Caller caller;
  private volatile long lastMessage = System.nanoTime();

  /** Between a request and its response, when the connection's thread does not use the socket. */
  private volatile boolean inCall;

  private volatile boolean probing;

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
      Caller client = gate.admit(socket);
      caller = client;
      socket.setSoTimeout(0);
      Endpoint from =
          new Endpoint(number, client.login(), socket.getInetAddress().getHostAddress());
      endpoint = from;
      var processor = new TCLIService.Processor<>(new CliService(sessions, client, from, settings));
      TProtocol protocol = new WatchedProtocol(client.protocol());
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

  /**
   * Ends the connection if its client has gone, or has had no session for so long. Does not wait.
   */
  void check(Duration idleLimit, Executor threads) {
    Endpoint from = endpoint;
    Caller client = caller;
    if (from == null || client == null) {
      return;
    }
    boolean calling = inCall;
    Duration silence = Duration.ofNanos(System.nanoTime() - lastMessage);
    if (!calling) {
      if (silence.compareTo(idleLimit) > 0 && !sessions.hasSession(from)) {
        close();
      }
    } else if (silence.compareTo(LONG_CALL) > 0 && !probing) {
      // Reading under TLS may also write, and so may wait for the client.
      threads.execute(
          () -> {
            if (hasVanishedInCall(client)) {
              close();
            }
          });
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
  private synchronized boolean hasVanishedInCall(Caller client) {
    if (!inCall) {
      return false;
    }
    probing = true;
    try {
      socket.setSoTimeout(1);
      try {
        return client.hasHungUp();
      } finally {
        socket.setSoTimeout(0);
      }
    } catch (SocketTimeoutException e) {
      return false;
    } catch (IOException e) {
      return true;
    } finally {
      probing = false;
    }
  }

  private synchronized void setInCall(boolean now) {
    lastMessage = System.nanoTime();
    inCall = now;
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
