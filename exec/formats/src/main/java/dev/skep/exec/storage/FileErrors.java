package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.io.EOFException;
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
