package dev.skep.hooks.builtin;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.exec.error.Warning;
import dev.skep.hooks.Analysis;
import dev.skep.hooks.Execution;
import dev.skep.hooks.ExecutionHook;
import dev.skep.hooks.StatementContext;
import dev.skep.semantic.analyzer.Entity;
import java.io.IOException;
import java.util.List;
import java.util.TreeMap;

/**
 * Appends a line of JSON to {@code skep.audit.file}: who ran what, on which tables, to what end.
 */
public final class AuditLog implements ExecutionHook {
  @Override
  public void run(StatementContext context, Execution execution) throws IOException {
    Analysis analysis = execution.analysis();
    ObjectNode record =
        JsonNodeFactory.instance
            .objectNode()
            .put("id", context.id().toString())
            .put("started", context.started().toString())
            .put("millis", execution.elapsed().toMillis())
            .put("user", context.user())
            .put("database", context.database())
            .put("stage", execution.stage().name())
            .put("operation", analysis.operation())
            .put("statement", context.text())
            .put("error", execution.error());
    addNames(record.putArray("inputs"), analysis.inputs());
    addNames(record.putArray("outputs"), analysis.outputs());
    new TreeMap<>(execution.counters()).forEach(record.putObject("counters")::put);
    execution.warnings().stream().map(Warning::toString).forEach(record.putArray("warnings")::add);
    JsonLines.append(
        BuiltInHookSettings.required(context.settings(), BuiltInHookSettings.AUDIT_FILE), record);
  }

  private static void addNames(ArrayNode names, List<Entity> entities) {
    entities.forEach(entity -> names.add(entity.name()));
  }
}
