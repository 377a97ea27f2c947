package dev.skep.exec.function;

/**
 * Lets a function that returns a primitive give NULL without boxing: {@code return result.none()}.
 */
public final class NullResult implements FunctionState {
  private boolean raised;

  public NullResult(CallSite unused) {}

  /** Marks the current call's result as NULL, and gives a value to return in its place. */
  public byte none() {
    raised = true;
    return 0;
  }

  /** For the caller: whether the call just made gave NULL. */
  public boolean take() {
    boolean wasRaised = raised;
    raised = false;
    return wasRaised;
  }
}
