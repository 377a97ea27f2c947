package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.TableHistory.Existing;
import dev.skep.semantic.analyzer.TableHistory.Point;
import dev.skep.semantic.analyzer.TableHistory.Reference;
import dev.skep.semantic.analyzer.TableHistory.Retention;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.time.Duration;
import java.util.Optional;

/** CREATE, REPLACE, DROP and RENAME of a table's branches and tags. */
final class AlterReferences {
  private AlterReferences() {}

  static AnalyzedStatement create(Alteration alter, boolean branch) {
    AstNode change = alter.change();
    boolean replaces = change.has(AstKind.TOK_ORREPLACE);
    boolean keeps = change.has(AstKind.TOK_IFNOTEXISTS);
    if (replaces && keeps) {
      throw ErrorCode.INVALID_STATEMENT.at(
          alter.position(), "OR REPLACE and IF NOT EXISTS contradict each other");
    }
    Existing existing = replaces ? Existing.REPLACE : keeps ? Existing.KEEP : Existing.REFUSE;
    return put(
        branch ? "ALTERTABLE_CREATEBRANCH" : "ALTERTABLE_CREATETAG", alter, branch, existing);
  }

  static AnalyzedStatement replace(Alteration alter) {
    boolean branch = alter.change().has(AstKind.KW_BRANCH);
    if (!branch && alter.change().has(AstKind.TOK_WITH_SNAPSHOT_RETENTION)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          alter.position(), "a tag has one snapshot, so it takes no SNAPSHOT RETENTION");
    }
    return put("ALTERTABLE_REPLACESNAPSHOTREF", alter, branch, Existing.REQUIRE);
  }

  static AnalyzedStatement drop(Alteration alter, boolean branch) {
    Reference reference = new Reference(alter.change().child(0).text(), branch);
    boolean ifExists = alter.change().has(AstKind.TOK_IFEXISTS);
    return alter.inHistory(
        branch ? "ALTERTABLE_DROPBRANCH" : "ALTERTABLE_DROPTAG",
        history -> history.drop(reference, ifExists));
  }

  static AnalyzedStatement renameBranch(Alteration alter) {
    AstNode change = alter.change();
    return alter.inHistory(
        "ALTERTABLE_RENAMEBRANCH",
        history -> history.renameBranch(change.child(0).text(), change.child(1).text()));
  }

  private static AnalyzedStatement put(
      String operation, Alteration alter, boolean branch, Existing existing) {
    Reference reference = new Reference(alter.change().child(0).text(), branch);
    Point point = point(alter);
    Retention retention = retention(alter.change());
    return alter.inHistory(
        operation, history -> history.put(reference, point, retention, existing));
  }

  private static Point point(Alteration alter) {
    for (AstNode clause : alter.change().children()) {
      if (clause.is(AstKind.TOK_AS_OF_VERSION)) {
        return new Point.Id(ExecuteProcedure.snapshotId(clause.child(0).text(), clause));
      } else if (clause.is(AstKind.TOK_AS_OF_TIME)) {
        return new Point.Time(ExecuteProcedure.instant(clause.child(0), alter.settings()));
      } else if (clause.is(AstKind.TOK_AS_OF_TAG) || clause.is(AstKind.TOK_AS_OF_BRANCH)) {
        return new Point.Named(clause.child(0).text());
      }
    }
    return new Point.Current();
  }

  private static Retention retention(AstNode change) {
    Optional<AstNode> snapshots = change.find(AstKind.TOK_WITH_SNAPSHOT_RETENTION);
    return new Retention(
        change.find(AstKind.TOK_RETAIN).map(age -> duration(age.child(0), age.last())).orElse(null),
        snapshots.map(clause -> ExecuteProcedure.count(clause.child(0))).orElse(null),
        snapshots
            .filter(clause -> clause.size() > 1)
            .map(clause -> duration(clause.child(1), clause.last()))
            .orElse(null));
  }

  private static Duration duration(AstNode number, AstNode unit) {
    int count = ExecuteProcedure.count(number);
    return switch (unit.name()) {
      case "day", "days" -> Duration.ofDays(count);
      case "hour", "hours" -> Duration.ofHours(count);
      case "minute", "minutes" -> Duration.ofMinutes(count);
      default ->
          throw ErrorCode.INVALID_STATEMENT.at(unit.position(), "expected DAYS, HOURS or MINUTES");
    };
  }
}
