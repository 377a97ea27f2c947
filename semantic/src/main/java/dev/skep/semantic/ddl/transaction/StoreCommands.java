package dev.skep.semantic.ddl.transaction;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.permission.Permissions;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement.Command;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.transaction.TransactionStore;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the statements on a catalog's transactions have in common. */
final class StoreCommands {
  private StoreCommands() {}

  /**
   * As in Hive's command line, a row of headings comes first, though not for a remote user. The
   * command takes no lock, so that it can show what others wait for.
   *
   * @param columns separated by commas, as are the headings
   */
  static Command table(
      AnalysisContext context,
      String operation,
      String columns,
      String headings,
      Function<TransactionStore, Stream<List<String>>> rows) {
    return new Command(
        operation,
        List.of(),
        List.of(),
        List.of(columns.split(",")),
        effects -> {
          if (!Permissions.areImposedOn(context.settings())) {
            effects.print(List.of(headings.split(",")));
          }
          effects.transactions().ifPresent(store -> rows.apply(store).forEach(effects::print));
        });
  }

  static long number(AstNode number) {
    try {
      return Long.parseLong(number.text());
    } catch (NumberFormatException e) {
      throw ErrorCode.INVALID_STATEMENT
          .at(number.position(), number.text() + " is no whole number that a BIGINT holds")
          .causedBy(e);
    }
  }
}
