package dev.skep.exec.storage;

/** A part of a file. */
public record ByteRange(long start, long length) {
  public long end() {
    return start + length;
  }
}
