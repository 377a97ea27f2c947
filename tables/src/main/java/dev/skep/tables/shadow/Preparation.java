package dev.skep.tables.shadow;

import dev.skep.semantic.analyzer.AnalyzedStatement;
import java.util.List;

/**
 * Stops a statement that has changed nothing yet, much as a page fault stops an instruction. The
 * session runs the steps, each in a commit of its own, and then analyzes the statement again. No
 * step changes the rows that a script reads, so it does no harm if the statement never follows.
 */
public final class Preparation extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<AnalyzedStatement> steps;

  Preparation(List<AnalyzedStatement> steps) {
    super(null, null, false, false);
    this.steps = steps;
  }

  public List<AnalyzedStatement> steps() {
    return steps;
  }
}
