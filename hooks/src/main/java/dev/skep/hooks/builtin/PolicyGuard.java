package dev.skep.hooks.builtin;

import dev.skep.exec.setting.Settings;
import dev.skep.hooks.Analysis;
import dev.skep.hooks.SemanticAnalyzerHook;
import dev.skep.hooks.StatementContext;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Refuses chosen statements, the use of chosen databases, and scans of whole partitioned tables.
 */
public final class PolicyGuard implements SemanticAnalyzerHook {
  @Override
  public void postAnalyze(StatementContext context, Analysis analysis) {
    Settings settings = context.settings();
    List<String> operations = new ArrayList<>(List.of(analysis.operation()));
    operations.addAll(analysis.rowChanges());
    for (String operation : operations) {
      if (matches(settings.get(BuiltInHookSettings.FORBIDDEN_STATEMENTS), operation)) {
        throw new SecurityException(operation + " is forbidden");
      }
    }
    List<String> forbidden = settings.get(BuiltInHookSettings.FORBIDDEN_DATABASES);
    refuse(analysis.inputs(), forbidden, "forbidden");
    refuse(analysis.outputs(), forbidden, "forbidden");
    refuse(analysis.outputs(), settings.get(BuiltInHookSettings.READ_ONLY_DATABASES), "read-only");
    for (Table table : analysis.unprunedTables()) {
      if (matches(settings.get(BuiltInHookSettings.PARTITION_FILTER), table.name().toString())) {
        throw new SecurityException(
            table.name()
                + " needs a filter on "
                + String.join(" or ", table.partitionColumnNames()));
      }
    }
  }

  private static void refuse(List<Entity> entities, List<String> databases, String state) {
    for (Entity entity : entities) {
      String database = entity.name().replaceFirst("\\..*", "");
      if (entity.kind() != Entity.Kind.DIRECTORY && matches(databases, database)) {
        throw new SecurityException("the database " + database + " is " + state);
      }
    }
  }

  private static boolean matches(List<String> globs, String name) {
    return globs.stream()
        .anyMatch(glob -> name.matches("(?i)" + Pattern.quote(glob).replace("*", "\\E.*\\Q")));
  }
}
