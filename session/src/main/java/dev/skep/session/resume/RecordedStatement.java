package dev.skep.session.resume;

import dev.skep.exec.error.Position;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.warehouse.TemporaryChanges;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A statement that a run has come past, or has begun to commit.
 *
 * @param digest of its words, with the variables filled in, and of the database that it ran in
 * @param label its number, place and first words, as written
 * @param mark the name of its pending mark; empty if it has none
 */
record RecordedStatement(State state, String digest, String label, String mark, Effect effect) {
  private static final int LABEL_LENGTH = 60;

  /** A record stores these by name. */
  enum State {
    /** It ended well, and had nothing to commit. */
    PASSED,
    /** It changed nothing. The script went on, if any statement follows. */
    FAILED,
    /** It has committed, unless its mark is still there. */
    COMMITTED
  }

  /**
   * What a statement touched. A temporary table goes by its folder, since its name may be reused.
   *
   * @param operation Hive's name for it, or {@link #EXTERNAL}
   * @param lasting whether it changed anything that outlasts a session
   */
  record Effect(
      String operation,
      boolean lasting,
      Set<String> reads,
      Set<String> writes,
      TemporaryChanges temporary) {
    static final Effect NONE = new Effect("", false, Set.of(), Set.of(), TemporaryChanges.NONE);
    static final Effect EXTERNAL =
        new Effect("EXTERNAL", true, Set.of(), Set.of(), TemporaryChanges.NONE);

    static Effect of(AnalyzedStatement statement, TemporaryChanges temporary) {
      // LOAD may take its files away, and a temporary table may lie in a folder of the user's.
      boolean loads = statement.operation().equals("LOAD");
      boolean writesRows = !statement.targets().isEmpty();
      boolean lasting = temporary.isEmpty() || loads;
      for (Entity output : statement.outputs()) {
        Table table = output.table();
        lasting |=
            table == null
                || !table.temporary()
                || (writesRows && !temporary.folders().contains(table.storage().location()));
      }
      return new Effect(
          statement.operation(),
          lasting,
          names(statement.inputs()),
          names(statement.outputs()),
          temporary);
    }

    private static Set<String> names(List<Entity> entities) {
      Set<String> names = new TreeSet<>();
      for (Entity entity : entities) {
        Table table = entity.table();
        if (table == null) {
          names.add(entity.name());
        } else {
          names.add(table.temporary() ? table.storage().location() : table.name().toString());
        }
      }
      return names;
    }
  }

  static RecordedStatement of(int number, ReachedStatement statement, BareStatement words) {
    Position position = statement.written().position();
    boolean sql = statement.kind() == ReachedStatement.Kind.SQL;
    String label =
        "statement "
            + number
            + " at "
            + position.source().origin()
            + ":"
            + position.line()
            + " ("
            + BareStatement.of(statement.written().code(), sql)
                .start(LABEL_LENGTH)
                .replace('\n', ' ')
            + ")";
    String digest = Digest.of(List.of(words.text(), statement.database()));
    return new RecordedStatement(State.PASSED, digest, label, "", Effect.NONE);
  }

  boolean isCommitted() {
    return state == State.COMMITTED;
  }

  boolean isLasting() {
    return isCommitted() && effect.lasting();
  }

  boolean isTemporary() {
    return isCommitted() && !effect.temporary().isEmpty();
  }

  Set<String> folders() {
    return effect.temporary().folders();
  }

  RecordedStatement committing(String pendingMark, Effect made) {
    return new RecordedStatement(State.COMMITTED, digest, label, pendingMark, made);
  }

  RecordedStatement failed() {
    return new RecordedStatement(State.FAILED, digest, label, "", Effect.NONE);
  }

  RecordedStatement labelled(String newLabel) {
    return new RecordedStatement(state, digest, newLabel, mark, effect);
  }
}
