package dev.skep.compiler.codegen;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.hash.TaggedSlots;
import dev.skep.exec.kernel.BroadcastTable;
import dev.skep.exec.kernel.JoinSide;
import dev.skep.exec.kernel.KeyLookup;
import dev.skep.exec.kernel.RowCollector;
import dev.skep.exec.vector.Batch;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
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
    candidate = code.declare(int.class, "candidate", "-1");
    current = code.declare(int.class, "match", "0");
    track =
        row.addTrack(code.hoist(Batch.class, "built", table + ".rows"), "", current, join.built());
    List<Integer> columns = keyColumnsOfInput();
    if (columns.isEmpty()) {
      findInLoop(row.evaluateAll(join.keys()));
    } else {
      String lookup =
          code.resource(KeyLookup.class, "lookup", new KeyLookup.Plan(broadcast, columns, kept()));
      code.assign(
          candidate,
          code.hoist(int[].class, "firsts", lookup + ".firsts") + "[" + inputRow() + "]");
    }
  }

  void generate(Runnable downstream) {
    switch (join.kind()) {
      case INNER -> code.loop(candidate + " >= 0", () -> code.when(tryCandidate(), downstream));
      case SEMI, ANTI, MARK -> existence(downstream);
      case LEFT, RIGHT, FULL, SINGLE -> outer(downstream);
    }
  }

  /** Empty unless all the keys lie in the kernel's input. */
  private List<Integer> keyColumnsOfInput() {
    List<Integer> columns = new ArrayList<>();
    for (Expression key : join.keys()) {
      Row.Stored stored = key instanceof Column column ? row.storage(column).orElse(null) : null;
      if (stored == null || stored.track().number() != RowCollector.INPUT_TRACK) {
        return List.of();
      }
      columns.add(stored.column());
    }
    return columns;
  }

  private KeyLookup.Keep kept() {
    if (!join.dropsEarly()) {
      return KeyLookup.Keep.ALL;
    }
    return switch (join.kind()) {
      case INNER, SEMI -> KeyLookup.Keep.MATCHED;
      case ANTI ->
          join.residual().equals(Literal.TRUE) ? KeyLookup.Keep.UNMATCHED : KeyLookup.Keep.ALL;
      case LEFT, RIGHT, FULL, SINGLE, MARK -> KeyLookup.Keep.ALL;
    };
  }

  /** Sets the candidate to the first row with these keys. */
  private void findInLoop(List<Value> keys) {
    if (join.shape().hashIsKey()) {
      Value key = keys.get(0);
      code.assign(candidate, key.isNull() + " ? -1 : " + table + ".first(" + key.word() + ")");
      return;
    }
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
    String slots = code.hoist(TaggedSlots.class, "slots", table + ".slots");
    String hash = ComparisonCode.hash(code, words);
    code.assign(hash, code.call(TaggedSlots.class, "code", hash));
    String slot =
        code.declare(int.class, "slot", none + " ? -1 : " + slots + ".seek(" + hash + ")");
    code.loop(
        slot + " >= 0 && " + candidate + " < 0",
        () -> {
          code.assign(current, slots + ".row(" + slot + ")");
          code.when(
              equalsCurrent(keys),
              () -> code.assign(candidate, current),
              () -> code.assign(slot, slots + ".seekAfter(" + slot + ", " + hash + ")"));
        });
  }

  private String equalsCurrent(List<Value> keys) {
    String equal = code.declare(boolean.class, "equal", Logic.TRUE);
    for (int i = 0; i < keys.size(); i++) {
      Comparison.Kind kind =
          join.shape().nullSafe().get(i) ? Comparison.Kind.NULL_SAFE_EQUAL : Comparison.Kind.EQUAL;
      Value held = track.load(code, i, keys.get(i).type());
      code.line(equal + " &= " + ComparisonCode.isTrue(code, kind, keys.get(i), held) + ";");
    }
    return equal;
  }

  /** Steps onto the candidate, and gives the variable that says whether it matches. */
  private String tryCandidate() {
    code.assign(current, candidate);
    code.assign(candidate, table + ".next(" + candidate + ")");
    return code.declare(boolean.class, "matches", row.test(join.residual()));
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
