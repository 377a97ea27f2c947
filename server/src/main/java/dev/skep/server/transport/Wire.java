package dev.skep.server.transport;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.apache.thrift.transport.sasl.NegotiationStatus;

/** A socket's bytes, and the ways to tell a client why it is turned away. */
final class Wire extends TIOStreamTransport {
  /** The first byte of SASL's handshake. */
  static final int SASL = 0x01;

  /** What a client sends in its place if it cannot begin. */
  static final int SASL_FAILURE = 0x03;

  /** The first byte of TLS's handshake. */
  static final int TLS = 0x16;

  /** The first byte of a request in Thrift's binary protocol. */
  static final int REQUEST = 0x80;

  private static final int LINGER_MILLIS = 2000;

  private final Socket socket;

  Wire(Socket socket) throws IOException, TTransportException {
    // Thrift's own limit does not hold for frames, nor across fields; the layers above have theirs.
    super(
        TConfiguration.custom().setMaxMessageSize(Integer.MAX_VALUE).build(),
        new BufferedInputStream(socket.getInputStream()),
        new BufferedOutputStream(socket.getOutputStream()));
    this.socket = socket;
  }

  /** The first byte, which stays unread; -1 at the end. */
  int firstByte() throws IOException {
    inputStream_.mark(1);
    int next = inputStream_.read();
    inputStream_.reset();
    return next;
  }

  /** Answers a client that is in SASL's handshake. Gives what to throw. */
  TTransportException refuseHandshake(String reason) {
    byte[] text = reason.getBytes(StandardCharsets.UTF_8);
    ByteBuffer message = ByteBuffer.allocate(1 + Integer.BYTES + text.length);
    message.put(NegotiationStatus.BAD.getValue()).putInt(text.length).put(text);
    return refuse(reason, () -> write(message.array()), this);
  }

  /**
   * Answers a client whose request will not be read. Gives what to throw.
   *
   * @param layer this wire, or SASL's frames on it
   */
  TTransportException refuseRequest(String reason, TTransport layer) {
    TProtocol protocol = new TBinaryProtocol(layer);
    return refuse(
        reason,
        () -> {
          protocol.writeMessageBegin(new TMessage("", TMessageType.EXCEPTION, 0));
          new TApplicationException(TApplicationException.PROTOCOL_ERROR, reason).write(protocol);
        },
        layer);
  }

  private interface Answer {
    void write() throws TException;
  }

  private TTransportException refuse(String reason, Answer answer, TTransport layer) {
    TTransportException refusal = new TTransportException(reason);
    try {
      answer.write();
      layer.flush();
      socket.shutdownOutput();
      discardInput();
    } catch (TException | IOException e) {
      refusal.addSuppressed(e);
    }
    return refusal;
  }

  /** A client reads the answer only when it has sent all, and an early close would reset it. */
  private void discardInput() throws IOException {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(LINGER_MILLIS);
    socket.setSoTimeout(LINGER_MILLIS);
    byte[] discarded = new byte[16 << 10];
    boolean open = true;
    while (open && deadline - System.nanoTime() > 0) {
      open = inputStream_.read(discarded) >= 0;
    }
  }
}
