package dev.skep.server.transport;

import dev.skep.exec.error.SkepException;
import dev.skep.server.login.Authentication;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslException;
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
  private final RequestAllowance allowance;

  /** What is left of a frame that is being read in parts. */
  private int unread;

  SaslFrames(Wire wire, Authentication authentication, RequestAllowance allowance)
      throws TTransportException {
    super(wire);
    this.wire = wire;
    this.authentication = authentication;
    this.allowance = allowance;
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
      throw wire.refuseHandshake(
          "a login message exceeds the limit of " + HANDSHAKE_BYTES + " bytes");
    }
    return new SaslResponse(NegotiationStatus.byValue(status), take(length));
  }

  /**
   * Thrift keeps its last frame, so it gets a large one in parts, unless that must be unwrapped.
   */
  @Override
  protected int readLength() throws TTransportException {
    if (unread == 0) {
      boolean wrapped = !"auth".equals(getSaslServer().getNegotiatedProperty(Sasl.QOP));
      int length = super.readLength();
      allowance.require(Integer.toUnsignedLong(length) - (wrapped ? WRAPPING_BYTES : 0), this);
      if (wrapped) {
        return length;
      }
      unread = length;
    }
    int part = Math.min(unread, LargeRequests.SMALL_BYTES);
    unread -= part;
    return part;
  }

  private byte[] take(int length) throws TTransportException {
    byte[] bytes = new byte[length];
    wire.readAll(bytes, 0, length);
    return bytes;
  }
}
