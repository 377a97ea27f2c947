package dev.skep.server;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.server.transport.Caller;
import dev.skep.server.transport.Gate;
import dev.skep.session.Engine;
import dev.skep.session.Service;
import dev.skep.session.service.ServerSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.thrift.TException;
import org.slf4j.LoggerFactory;

/** A server that listens. */
public final class Server implements Service.Running {
  private final Gate gate;
  private final ServerSocket listening;

  private Server(Gate gate, ServerSocket listening) {
    this.gate = gate;
    this.listening = listening;
  }

  public static Server start(Engine engine, Settings settings, Consumer<String> notes) {
    Gate gate = Gate.of(settings, notes);
    try {
      ServerSocket listening = gate.newServerSocket();
      listening.bind(
          new InetSocketAddress(
              settings.get(ServerSettings.HOST), settings.get(ServerSettings.PORT).intValue()));
      Server server = new Server(gate, listening);
      new Thread(server::accept, "skep-listener").start();
      return server;
    } catch (IOException e) {
      throw ErrorCode.COMMAND_FAILED.raise("listening", e.getMessage()).causedBy(e);
    }
  }

  public int port() {
    return listening.getLocalPort();
  }

  @Override
  public void drain(BooleanSupplier impatient) {
    close();
  }

  @Override
  public void close() {
    try {
      listening.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(Server.class).warn("Cannot stop listening", e);
    }
  }

  private void accept() {
    while (!listening.isClosed()) {
      try (Socket socket = listening.accept()) {
        Caller caller = gate.admit(socket);
        caller.protocol().getTransport().close();
      } catch (IOException | TException e) {
        LoggerFactory.getLogger(Server.class).info("A connection ended", e);
      }
    }
  }
}
