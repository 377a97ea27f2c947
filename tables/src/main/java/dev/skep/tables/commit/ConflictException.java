package dev.skep.tables.commit;

/**
 * Why a plan can be neither undone nor finished: something that it touches is not as it left it.
 */
final class ConflictException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ConflictException(String reason) {
    super(reason);
  }
}
