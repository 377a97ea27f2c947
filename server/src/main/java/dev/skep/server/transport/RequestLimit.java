package dev.skep.server.transport;

import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.apache.thrift.transport.layered.TLayeredTransport;

/**
 * Counts the bytes of a request, over all its fields and frames. The protocol asks before it
 * allocates a string or a collection, so one that is too long is refused when it is announced.
 */
final class RequestLimit extends TLayeredTransport {
  private final RequestAllowance allowance;
  private long received;

  /**
   * @param layer the wire, or SASL's frames on it
   */
  RequestLimit(TTransport layer, RequestAllowance allowance) {
    super(layer);
    this.allowance = allowance;
  }

  @Override
  public void checkReadBytesAvailable(long bytes) throws TTransportException {
    allowance.require(received + bytes, getInnerTransport());
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws TTransportException {
    checkReadBytesAvailable(length);
    int count = getInnerTransport().read(buffer, offset, length);
    received += count;
    return count;
  }

  @Override
  public void write(byte[] buffer, int offset, int length) throws TTransportException {
    getInnerTransport().write(buffer, offset, length);
  }

  /** Each request has one answer, so the next request begins here. */
  @Override
  public void flush() throws TTransportException {
    received = 0;
    allowance.release();
    getInnerTransport().flush();
  }

  @Override
  public boolean isOpen() {
    return getInnerTransport().isOpen();
  }

  @Override
  public void open() throws TTransportException {
    getInnerTransport().open();
  }

  @Override
  public void close() {
    getInnerTransport().close();
  }
}
