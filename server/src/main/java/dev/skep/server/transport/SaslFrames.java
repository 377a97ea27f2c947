package dev.skep.server.transport;

import dev.skep.exec.error.SkepException;
import dev.skep.server.login.Authentication;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.apache.thrift.transport.TSaslServerTransport;
import org.apache.thrift.transport.TTransportException;
import org.apache.thrift.transport.sasl.NegotiationStatus;

/** Thrift's SASL transport, which by itself allocates whatever length a client announces. */
final class SaslFrames extends TSaslServerTransport {
  /** Active Directory's tickets list a user's groups, in up to 64 KB. */
  private static final int HANDSHAKE_BYTES = 128 << 10;

  /** More than Kerberos adds to a frame that it signs or encrypts. */
  private static final int WRAPPING_BYTES = 128;

  private final Wire wire;
  private final Authentication authentication;
  private final int requestBytes;

  SaslFrames(Wire wire, Authentication authentication, int requestBytes)
      throws TTransportException {
    super(wire);
    this.wire = wire;
    this.authentication = authentication;
    this.requestBytes = requestBytes;
  }

  /** Shakes hands, and gives the user's name. */
  String logIn() throws TTransportException {
    try {
      open();
      return getSaslServer().getAuthorizationID();
    } catch (SkepException e) {
      TTransportException refusal = wire.refuseHandshake(e.detail());
      refusal.initCause(e);
      throw refusal;
    }
  }

  @Override
  protected void handleSaslStartMessage() throws TTransportException, SaslException {
    setSaslServer(
        authentication.begin(new String(receiveSaslMessage().payload, StandardCharsets.UTF_8)));
  }

  @Override
  protected SaslResponse receiveSaslMessage() throws TTransportException {
    ByteBuffer header = ByteBuffer.wrap(take(1 + Integer.BYTES));
    byte status = header.get();
    int length = header.getInt();
    if (length < 0 || length > HANDSHAKE_BYTES) {
      throw wire.refuseHandshake(RequestLimit.exceeded("a login message", HANDSHAKE_BYTES));
    }
    return new SaslResponse(NegotiationStatus.byValue(status), take(length));
  }

  @Override
  protected int readLength() throws TTransportException {
    int length = super.readLength();
    SaslServer mechanism = getSaslServer();
    int wrapping = "auth".equals(mechanism.getNegotiatedProperty(Sasl.QOP)) ? 0 : WRAPPING_BYTES;
    if (length < 0 || length - wrapping > requestBytes) {
      throw wire.refuseRequest(RequestLimit.exceeded(requestBytes), this);
    }
    return length;
  }

  private byte[] take(int length) throws TTransportException {
    byte[] bytes = new byte[length];
    wire.readAll(bytes, 0, length);
    return bytes;
  }
}
