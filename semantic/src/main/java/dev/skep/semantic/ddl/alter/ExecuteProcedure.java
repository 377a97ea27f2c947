package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.TableHistory;
import dev.skep.semantic.analyzer.TableHistory.Expiry;
import dev.skep.semantic.analyzer.TableHistory.Point;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** ALTER TABLE ... EXECUTE, which moves through a table's snapshots or cleans up after them. */
final class ExecuteProcedure {
  /** A younger file that nothing refers to may belong to a write that has yet to commit. */
  private static final Duration ORPHAN_AGE = Duration.ofDays(3);

  private static final Pattern IDS = Pattern.compile("[\\d\\s,]+");

  private ExecuteProcedure() {}

  static AnalyzedStatement analyze(Alteration alter) {
    return alter.inHistory("ALTERTABLE_EXECUTE", action(alter.change(), alter.settings()));
  }

  private static Consumer<TableHistory> action(AstNode call, Settings settings) {
    AstNode last = call.last();
    switch (call.child(0).kind()) {
      case KW_ROLLBACK -> {
        Point point =
            last.is(AstKind.Number)
                ? new Point.Id(snapshotId(last.text(), last))
                : new Point.Time(instant(last, settings));
        return history -> history.rollBack(point);
      }
      case KW_SET_CURRENT_SNAPSHOT -> {
        String text = last.is(AstKind.StringLiteral) ? last.stringValue() : last.text();
        Point point =
            last.is(AstKind.Number) || IDS.matcher(text).matches()
                ? new Point.Id(snapshotId(text, last))
                : new Point.Named(text);
        return history -> history.setCurrent(point);
      }
      case KW_FAST_FORWARD -> {
        String branch = call.size() == 2 ? TableHistory.MAIN : call.child(1).stringValue();
        return history -> history.fastForward(branch, last.stringValue());
      }
      case KW_CHERRY_PICK -> {
        long snapshot = snapshotId(last.text(), last);
        return history -> history.cherryPick(snapshot);
      }
      case KW_EXPIRE_SNAPSHOTS -> {
        Expiry expiry = expiry(call.from(1), settings);
        return history -> history.expire(expiry);
      }
      case KW_ORPHAN_FILES -> {
        Instant limit =
            call.size() == 1 ? Instant.now().minus(ORPHAN_AGE) : instant(last, settings);
        return history -> history.deleteOrphans(limit);
      }
      default -> throw ErrorCode.UNSUPPORTED.at(call.position(), "this kind of EXECUTE");
    }
  }

  private static Expiry expiry(List<AstNode> arguments, Settings settings) {
    if (arguments.isEmpty()) {
      return new Expiry.Due();
    }
    AstNode first = arguments.get(0);
    if (first.is(AstKind.KW_RETAIN)) {
      return new Expiry.AllButLast(count(arguments.get(1)));
    } else if (arguments.size() == 2) {
      return new Expiry.Between(instant(first, settings), instant(arguments.get(1), settings));
    } else if (IDS.matcher(first.stringValue()).matches()) {
      return new Expiry.Ids(
          Pattern.compile(",")
              .splitAsStream(first.stringValue())
              .map(id -> snapshotId(id.strip(), first))
              .toList());
    }
    return new Expiry.Before(instant(first, settings));
  }

  static long snapshotId(String text, AstNode written) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw ErrorCode.INVALID_STATEMENT
          .at(written.position(), "'" + text + "' is no snapshot id")
          .causedBy(e);
    }
  }

  static int count(AstNode number) {
    if (!number.text().matches("0*[1-9]\\d{0,8}")) {
      throw ErrorCode.INVALID_STATEMENT.at(
          number.position(), "expected a whole number from 1 to 999999999");
    }
    return Integer.parseInt(number.text());
  }

  /** A time that names no zone is in the session's. */
  static Instant instant(AstNode literal, Settings settings) {
    String text = literal.stringValue();
    if (ValueText.parse(
            Text.of(text), PrimitiveType.TIMESTAMP_LOCAL_ZONE, settings.get(CoreSettings.TIME_ZONE))
        instanceof Instant instant) {
      return instant;
    }
    throw ErrorCode.INVALID_STATEMENT.at(literal.position(), "'" + text + "' is no timestamp");
  }
}
