package dev.skep.hive.metastore;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TIOStreamTransport;

/** Stands before a server, notes the name of each call that passes, and can break the line. */
final class Relay implements AutoCloseable {
  final List<String> calls = new CopyOnWriteArrayList<>();

  /** How many calls of {@link #fragileCall} are still to lose their connection. */
  final AtomicInteger breaks = new AtomicInteger();

  volatile String fragileCall = "";

  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final int target;

  Relay(int target) throws IOException {
    this.target = target;
    start(this::accept);
  }

  String uri() {
    return MetastoreServer.uri(listener.getLocalPort());
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        start(() -> serve(client));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket client) {
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
      while (true) {
        String call = pass(client, server);
        if (call.equals("shutdown")) {
          // The client's farewell has no answer, so it may arrive after a test has looked.
          return;
        }
        calls.add(call);
        if (call.equals(fragileCall) && breaks.getAndDecrement() > 0) {
          return;
        }
        pass(server, client);
      }
    } catch (IOException | TException closed) {
      // One side has hung up, and now the other learns of it.
    }
  }

  /** Passes one message on, and returns its name. */
  private static String pass(Socket from, Socket to) throws IOException, TException {
    InputStream in = new BufferedInputStream(from.getInputStream());
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    InputStream copying =
        new FilterInputStream(in) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = super.read(bytes, offset, length);
            message.write(bytes, offset, Math.max(0, count));
            return count;
          }
        };
    TProtocol protocol = new TBinaryProtocol(new TIOStreamTransport(copying));
    String name = protocol.readMessageBegin().name;
    TProtocolUtil.skip(protocol, TType.STRUCT);
    message.writeTo(to.getOutputStream());
    return name;
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }
}
