package dev.skep.exec.function.declare;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.value.Text;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a pattern argument compiles to: once if it is constant, and else whenever it changes. */
public abstract class Compiled<T> implements FunctionState {
  private final boolean constant;
  private final Function<Text, T> compiler;
  private Text source = Text.EMPTY;
  private @Nullable T compiled;

  /** The compiler may keep the text that it is given. */
  protected Compiled(CallSite site, int argument, Function<Text, T> compiler) {
    this.constant = site.constants().containsKey(argument);
    this.compiler = compiler;
  }

  public final T of(Text pattern) {
    if (compiled == null || !(constant || source.equals(pattern))) {
      Text kept = pattern.copy();
      compiled = compiler.apply(kept);
      source = kept;
    }
    return compiled;
  }
}
