package dev.skep.hooks.builtin;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.exec.storage.Locations;
import dev.skep.hooks.ColumnLineage;
import dev.skep.hooks.ColumnLineage.Origin;
import dev.skep.hooks.Execution;
import dev.skep.hooks.StatementContext;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A statement as an OpenLineage run event. A table is the dataset "db.table" in the namespace of
 * its Metastore, and a folder is its path in the namespace of its file system.
 */
record RunEvent(StatementContext context, Execution execution) {
  private static final String PRODUCER = "urn:dev.skep:hooks";
  private static final String SPEC = "https://openlineage.io/spec/";

  ObjectNode toJson() {
    ObjectNode event =
        JsonNodeFactory.instance
            .objectNode()
            .put("eventType", eventType())
            .put("eventTime", context.started().plus(execution.elapsed()).toString())
            .put("producer", PRODUCER)
            .put("schemaURL", SPEC + "2-0-2/OpenLineage.json#/$defs/RunEvent");
    ObjectNode run = event.putObject("run").put("runId", context.id().toString());
    if (execution.error() != null) {
      facet(run, "errorMessage", "1-0-1", "ErrorMessageRunFacet")
          .put("message", execution.error())
          .put("programmingLanguage", "SQL");
    }
    Map<String, List<ColumnLineage>> targets =
        execution.analysis().lineage().stream()
            .filter(column -> !column.target().equals(ColumnLineage.RESULT))
            .collect(
                Collectors.groupingBy(
                    ColumnLineage::target, LinkedHashMap::new, Collectors.toList()));
    ObjectNode job =
        event
            .putObject("job")
            .put("namespace", context.settings().get(BuiltInHookSettings.LINEAGE_NAMESPACE))
            .put("name", jobName(targets.keySet()));
    facet(job, "sql", "1-0-1", "SQLJobFacet").put("query", context.text());

    ArrayNode inputs = event.putArray("inputs");
    execution.analysis().inputs().stream()
        .filter(input -> input.kind() == Entity.Kind.TABLE)
        .forEach(input -> dataset(inputs, input.name()));
    ArrayNode outputs = event.putArray("outputs");
    targets.forEach((target, columns) -> addLineage(dataset(outputs, target), columns));
    return event;
  }

  private String eventType() {
    return switch (execution.stage()) {
      case STARTING -> "START";
      case SUCCEEDED -> "COMPLETE";
      case FAILED -> "FAIL";
    };
  }

  private String jobName(Set<String> targets) {
    String prefix = context.settings().get(BuiltInHookSettings.LINEAGE_JOB);
    return (prefix.isEmpty() ? "" : prefix + ".")
        + execution.analysis().operation().toLowerCase(Locale.ROOT)
        + "."
        + String.join("+", targets);
  }

  private ObjectNode dataset(ArrayNode datasets, String name) {
    ObjectNode dataset = datasets.addObject();
    if (name.contains(":/")) {
      String namespace = Locations.isLocal(name) ? "file" : Locations.root(name);
      return dataset.put("namespace", namespace).put("name", Locations.withoutRoot(name));
    }
    Stream.concat(execution.analysis().inputs().stream(), execution.analysis().outputs().stream())
        .map(Entity::table)
        .filter(table -> table != null && table.name().toString().equals(name))
        .findFirst()
        .ifPresent(table -> addSchema(dataset, table));
    return dataset.put("namespace", tableNamespace()).put("name", name);
  }

  private static void addSchema(ObjectNode dataset, Table table) {
    ArrayNode fields = facet(dataset, "schema", "1-1-1", "SchemaDatasetFacet").putArray("fields");
    for (TableColumn column : table.allColumns()) {
      fields.addObject().put("name", column.name()).put("type", column.type().toString());
    }
  }

  private void addLineage(ObjectNode dataset, List<ColumnLineage> columns) {
    ObjectNode fields =
        facet(dataset, "columnLineage", "1-2-0", "ColumnLineageDatasetFacet").putObject("fields");
    for (ColumnLineage column : columns) {
      ArrayNode origins =
          fields.withObjectProperty(column.column()).withArrayProperty("inputFields");
      for (Origin origin : column.origins()) {
        origins
            .addObject()
            .put("namespace", tableNamespace())
            .put("name", origin.table().toString())
            .put("field", origin.column())
            .putArray("transformations")
            .addObject()
            .put("type", "DIRECT")
            .put("subtype", origin.derivation().name());
      }
    }
  }

  private String tableNamespace() {
    Map<String, String> settings = context.settings().values();
    String uris =
        settings.getOrDefault(
            "metastore.thrift.uris", settings.getOrDefault("hive.metastore.uris", ""));
    return uris.isBlank()
        ? context.settings().get(BuiltInHookSettings.LINEAGE_NAMESPACE)
        : uris.replaceFirst(",.*", "").replaceFirst("^thrift:", "hive:");
  }

  private static ObjectNode facet(ObjectNode owner, String name, String version, String schema) {
    return owner
        .withObjectProperty("facets")
        .putObject(name)
        .put("_producer", PRODUCER)
        .put("_schemaURL", SPEC + "facets/" + version + "/" + schema + ".json#/$defs/" + schema);
  }
}
