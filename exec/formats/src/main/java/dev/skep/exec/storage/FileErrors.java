package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Turns failures of I/O into errors that name the file and the cause. */
public final class FileErrors {
  private FileErrors() {}

  public static SkepException unreadable(String path, Exception cause) {
    return ErrorCode.UNREADABLE_FILE.raise(path, reason(cause)).causedBy(cause);
  }

  public static SkepException unwritable(String path, Exception cause) {
    return ErrorCode.UNWRITABLE_FILE.raise(path, reason(cause)).causedBy(cause);
  }

  /** No {@code EOFException}, which libraries take for a proper end. */
  public static IOException shrunk(long listedLength) {
    return new IOException(
        "the file is shorter than the "
            + listedLength
            + " bytes that it had when it was listed; it changed during the statement");
  }

  /** For a path whose file system cannot be set up. */
  static SkepException unreachable(String path, Throwable cause) {
    boolean lacksClass =
        cause instanceof NoClassDefFoundError || cause.getCause() instanceof ClassNotFoundException;
    String reason =
        lacksClass && path.startsWith("s3a:")
            ? "the S3 connector is not installed; bin/install-s3 fetches it ("
                + cause.getMessage()
                + ")"
            : cause.getMessage();
    return ErrorCode.INVALID_PATH.raise(path, reason).causedBy(cause);
  }

  private static String reason(Exception cause) {
    String message = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      return "no such file or directory";
    } else if (cause instanceof AccessDeniedException) {
      return "permission denied for " + message;
    } else if (cause instanceof FileAlreadyExistsException) {
      return message + " already exists";
    } else if (message == null) {
      return cause instanceof EOFException ? "the file ends early" : cause.toString();
    }
    return message;
  }
}
