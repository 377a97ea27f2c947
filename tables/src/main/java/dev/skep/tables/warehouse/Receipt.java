package dev.skep.tables.warehouse;

import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.TableName;
import dev.skep.tables.commit.PendingMark;
import dev.skep.tables.layout.CommitAttempts;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One statement's {@link PendingMark}. The journal clears it, but tables that commit on their own
 * do so before the journal's turn. So the mark lists them:
 *
 * <pre>
 * awaited DATABASE TABLE            a part of the statement
 * journal                           after those, the journal has a part too
 * attempt DATABASE TABLE EVIDENCE   the table may have committed
 * done DATABASE TABLE               it has, in an earlier run
 * </pre>
 */
final class Receipt implements CommitAttempts {
  private static final String AWAITED = "awaited";
  private static final String JOURNAL = "journal";
  private static final String ATTEMPT = "attempt";
  private static final String DONE = "done";

  private final Receipts receipts;
  private final List<String> parts = new ArrayList<>();
  private final Map<TableName, String> attempts = new LinkedHashMap<>();
  private @Nullable PendingMark mark;

  Receipt(Receipts receipts) {
    this.receipts = receipts;
  }

  /**
   * Recovers nothing itself: the journal must have had its turn.
   *
   * @param judge of a table's evidence
   */
  static Settlement settle(PendingMark mark, BiFunction<TableName, String, Verdict> judge) {
    if (!mark.exists()) {
      return new Settlement(true, Set.of(), Set.of());
    }
    List<String> lines = mark.lines();
    Set<TableName> awaited = new HashSet<>();
    Set<TableName> committed = new HashSet<>();
    Set<TableName> undecided = new HashSet<>();
    for (String line : lines.stream().filter(each -> !each.equals(JOURNAL)).toList()) {
      String[] words = line.split(" ", 4);
      TableName table = new TableName(decode(words[1]), decode(words[2]));
      if (words[0].equals(AWAITED)) {
        awaited.add(table);
        continue;
      }
      switch (words[0].equals(DONE) ? Verdict.COMMITTED : judge.apply(table, words[3])) {
        case COMMITTED -> committed.add(table);
        case UNKNOWN -> undecided.add(table);
        case NOT_COMMITTED -> {}
      }
    }
    committed.retainAll(awaited);
    undecided.retainAll(awaited);
    boolean complete = !awaited.isEmpty() && committed.equals(awaited) && !lines.contains(JOURNAL);
    return new Settlement(complete, committed, undecided);
  }

  @Override
  public synchronized void note(TableName table, Supplier<String> evidence) {
    PendingMark own = obtain();
    if (own != null) {
      attempts.put(table, line(ATTEMPT, table) + " " + evidence.get());
      write(own);
    }
  }

  /**
   * Comes before the statement changes anything.
   *
   * @param onTheirOwn the tables that commit before the journal
   * @param journaled whether the statement is incomplete without the journal
   */
  synchronized void begin(
      AnalyzedStatement statement,
      Set<TableName> onTheirOwn,
      boolean journaled,
      TemporaryChanges temporary) {
    PendingMark own = obtain();
    if (own != null) {
      onTheirOwn.forEach(table -> parts.add(line(AWAITED, table)));
      alreadyCommitted().forEach(table -> parts.add(line(DONE, table)));
      if (journaled && !onTheirOwn.isEmpty()) {
        parts.add(JOURNAL);
      }
      write(own);
    }
    receipts.committing(mark, statement, temporary);
  }

  Set<TableName> alreadyCommitted() {
    return receipts.alreadyCommitted();
  }

  boolean keepsTemporaryTables() {
    return receipts.keepsTemporaryTables();
  }

  synchronized Optional<PendingMark> mark() {
    return Optional.ofNullable(mark);
  }

  private @Nullable PendingMark obtain() {
    if (mark == null) {
      mark = receipts.newMark().orElse(null);
    }
    return mark;
  }

  private void write(PendingMark own) {
    List<String> lines = new ArrayList<>(parts);
    lines.addAll(attempts.values());
    if (!receipts.write(own, lines)) {
      mark = null;
    }
  }

  private static String line(String word, TableName table) {
    return word + " " + encode(table.database()) + " " + encode(table.table());
  }

  private static String encode(String name) {
    return URLEncoder.encode(name, StandardCharsets.UTF_8);
  }

  private static String decode(String word) {
    return URLDecoder.decode(word, StandardCharsets.UTF_8);
  }
}
