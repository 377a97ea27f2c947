package dev.skep.compiler.codegen;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.kernel.BroadcastTable;
import dev.skep.exec.kernel.JoinSide;
import dev.skep.exec.kernel.RowCollector;
import dev.skep.exec.vector.Batch;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Join;
import java.util.ArrayList;
import java.util.List;

/** Generates a join's walk along one chain of its table. The code downstream appears only once. */
final class ProbeLoop {
  private final ProbeOperator join;
  private final Row row;
  private final Code code;
  private final String side;
  private final String table;
  private final List<Value> keys;

  /** The next row of the chain to look at, or -1. */
  private final String candidate;

  /** The table's row that the join's columns are read from. */
  private final String current;

  private final BatchCursor track;

  ProbeLoop(ProbeOperator join, Row row) {
    this.join = join;
    this.row = row;
    code = row.code();
    BroadcastTable broadcast = join.broadcast();
    side = broadcast == null ? code.resource(JoinSide.class, "side", new JoinSide.Fresh()) : "";
    table =
        broadcast == null
            ? code.hoist(JoinTable.class, "table", side + ".table")
            : code.resource(JoinTable.class, "table", broadcast);
    keys = row.evaluateAll(join.keys());
    candidate = code.declare(int.class, "candidate", firstCandidate());
    current = code.declare(int.class, "match", "0");
    track =
        row.addTrack(code.hoist(Batch.class, "built", table + ".rows"), "", current, join.built());
  }

  void generate(Runnable downstream) {
    switch (join.kind()) {
      case INNER -> code.loop(candidate + " >= 0", () -> code.when(tryCandidate(), downstream));
      case SEMI, ANTI, MARK -> existence(downstream);
      case LEFT, RIGHT, FULL, SINGLE -> outer(downstream);
    }
  }

  private String firstCandidate() {
    List<String> unmatchable = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      Value key = keys.get(i);
      boolean nullSafe = join.shape().nullSafe().get(i);
      unmatchable.add(nullSafe ? Logic.FALSE : key.isNull());
      words.add(
          ComparisonCode.hashWord(
              code, nullSafe ? key : new Value(key.type(), Logic.FALSE, key.parts())));
    }
    // Without keys, one batch can make enough rows for a LIMIT or a cancellation to matter.
    String none = keys.isEmpty() ? "!proceed()" : Logic.any(unmatchable);
    return none + " ? -1 : " + table + ".first(" + ComparisonCode.hash(code, words) + ")";
  }

  /** Steps onto the candidate, and gives the variable that says whether it matches. */
  private String tryCandidate() {
    code.assign(current, candidate);
    code.assign(candidate, table + ".next(" + candidate + ")");
    String matches = code.declare(boolean.class, "matches", Logic.TRUE);
    code.when(
        join.shape().hashIsKey()
            ? "!" + code.hoist(boolean.class, "exact", table + ".exact")
            : Logic.TRUE,
        () -> {
          for (int i = 0; i < keys.size(); i++) {
            Comparison.Kind kind =
                join.shape().nullSafe().get(i)
                    ? Comparison.Kind.NULL_SAFE_EQUAL
                    : Comparison.Kind.EQUAL;
            Value held = track.load(code, i, keys.get(i).type());
            code.line(
                matches + " &= " + ComparisonCode.isTrue(code, kind, keys.get(i), held) + ";");
          }
        });
    if (!join.residual().equals(Literal.TRUE)) {
      code.when(matches, () -> code.assign(matches, row.test(join.residual())));
    }
    return matches;
  }

  private void existence(Runnable downstream) {
    String found = code.declare(boolean.class, "found", foundBefore());
    code.loop(candidate + " >= 0 && !" + found, () -> code.assign(found, tryCandidate()));
    row.dropTrack();
    rememberMatch(found);
    Column mark = join.mark();
    if (mark != null) {
      row.define(mark, Value.bool(Logic.FALSE, found));
    }
    String wanted =
        mark != null ? Logic.TRUE : join.kind() == Join.Kind.SEMI ? found : Logic.not(found);
    code.when(Logic.all(lastChunk(), wanted), downstream);
  }

  /** Whether the row matched in an earlier chunk of the build side; see {@link JoinSide#found}. */
  private String foundBefore() {
    return join.broadcast() != null
        ? Logic.FALSE
        : "(" + flags() + " != null && " + flags() + "[" + inputRow() + "])";
  }

  private void rememberMatch(String matched) {
    if (join.broadcast() == null) {
      code.when(
          flags() + " != null && " + matched,
          () -> code.assign(flags() + "[" + inputRow() + "]", Logic.TRUE));
    }
  }

  private String lastChunk() {
    return join.broadcast() != null
        ? Logic.TRUE
        : "!" + code.hoist(boolean.class, "moreChunks", side + ".moreChunks");
  }

  private String flags() {
    return code.hoist(boolean[].class, "found", side + ".found");
  }

  private String inputRow() {
    return row.tracks().get(RowCollector.INPUT_TRACK).row();
  }

  private void outer(Runnable downstream) {
    // Whether the row has yet to appear in the output, padded if need be.
    String owed =
        code.declare(
            boolean.class,
            "owed",
            join.kind().keepsUnmatchedLeft()
                ? Logic.all(lastChunk(), Logic.not(foundBefore()))
                : Logic.FALSE);
    String padding = table + ".nullRow()";
    if (join.kind().keepsUnmatchedRight()) {
      padding = "forcedMatches == null ? " + padding + " : forcedMatches[" + inputRow() + "]";
      code.when(
          "forcedMatches != null",
          () -> {
            code.assign(owed, Logic.TRUE);
            code.assign(candidate, "-1");
          });
    }
    String paddingRow = padding;
    code.loop(
        candidate + " >= 0 || " + owed,
        () -> {
          String emit = code.declare(boolean.class, "emit", Logic.TRUE);
          code.when(
              candidate + " < 0",
              () -> code.assign(current, paddingRow),
              () -> {
                code.assign(emit, tryCandidate());
                noteMatch(emit, owed);
              });
          code.when(
              emit,
              () -> {
                code.assign(owed, Logic.FALSE);
                downstream.run();
              });
        });
  }

  private void noteMatch(String matched, String owed) {
    if (join.kind().keepsUnmatchedRight()) {
      code.line(
          code.hoist(boolean[].class, "matched", side + ".matched")
              + "["
              + current
              + "] |= "
              + matched
              + ";");
    } else if (join.kind() == Join.Kind.SINGLE) {
      code.when(
          matched + " && " + matchedBefore(owed),
          () ->
              code.line(
                  "throw " + code.name(ErrorCode.class) + ".CARDINALITY.raise(new Object[0]);"));
    }
    if (join.kind().keepsUnmatchedLeft()) {
      rememberMatch(matched);
    }
  }

  private String matchedBefore(String owed) {
    return join.broadcast() != null
        ? "!" + owed
        : "(" + flags() + " == null ? !" + owed + " : " + flags() + "[" + inputRow() + "])";
  }
}
