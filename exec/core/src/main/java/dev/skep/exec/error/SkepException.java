package dev.skep.exec.error;

import org.jspecify.annotations.Nullable;

/** An error meant for the user. Made by {@link ErrorCode}. */
public final class SkepException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final String detail;
  private final @Nullable Position position;

  SkepException(ErrorCode code, String detail, @Nullable Position position) {
    super(detail);
    this.code = code;
    this.detail = detail;
    this.position = position;
  }

  public ErrorCode code() {
    return code;
  }

  public String detail() {
    return detail;
  }

  public @Nullable Position position() {
    return position;
  }

  public SkepException causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  /** This error, placed at {@code fallback} unless it already has a position. */
  public SkepException orAt(@Nullable Position fallback) {
    return position != null || fallback == null ? this : movedTo(fallback);
  }

  public SkepException movedTo(@Nullable Position place) {
    return new SkepException(code, detail, place).causedBy(this);
  }

  /** What the user reads after "FAILED: ". */
  public String describe() {
    String head = code.kind().label() + " [Error " + code.number() + "]: ";
    return position == null
        ? head + detail
        : head + position + " " + detail + "\n" + position.excerpt();
  }
}
