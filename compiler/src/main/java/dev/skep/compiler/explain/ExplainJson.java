package dev.skep.compiler.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.compiler.stage.JobSummary;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.ast.AstNode;
import java.util.List;
import java.util.stream.Collectors;

/**
 * EXPLAIN FORMATTED: one line of JSON. The stages and their dependencies are under Hive's keys, and
 * what a stage holds is Skep's own: pipelines of operators.
 */
public final class ExplainJson {
  private final ObjectNode json = JsonNodeFactory.instance.objectNode();
  private final ColumnNumbers numbers = new ColumnNumbers();

  public ExplainJson(AnalyzedStatement statement) {
    json.put("operation", statement.operation());
    entities("inputs", statement.inputs());
    entities("outputs", statement.outputs());
  }

  public void syntaxTree(AstNode tree) {
    json.put("ABSTRACT SYNTAX TREE", tree.toString());
  }

  public void logicalPlan(List<String> lines) {
    ArrayNode plan = json.putArray("LOGICAL PLAN");
    lines.forEach(line -> plan.add(numbers.renumber(line)));
  }

  public void jobs(List<JobSummary> jobs, boolean withCode) {
    ObjectNode dependencies = json.putObject("STAGE DEPENDENCIES");
    ObjectNode plans = json.putObject("STAGE PLANS");
    for (JobSummary job : jobs) {
      ObjectNode needs = dependencies.putObject(stage(job.number()));
      if (job.dependencies().isEmpty()) {
        needs.put("ROOT STAGE", "TRUE");
      } else {
        needs.put(
            "DEPENDENT STAGES",
            job.dependencies().stream().map(ExplainJson::stage).collect(Collectors.joining(", ")));
      }
      ObjectNode plan = plans.putObject(stage(job.number()));
      ArrayNode pipelines = plan.putArray("pipelines");
      for (JobSummary.PipelineSummary pipeline : job.pipelines()) {
        ObjectNode described = pipelines.addObject().put("name", pipeline.title());
        ArrayNode operators = described.putArray("operators");
        pipeline.operators().forEach(operator -> describe(operator, operators.addObject()));
        if (withCode) {
          pipeline.sources().get().forEach(described.putArray("code")::add);
        }
      }
      JobSummary.Run run = job.run();
      if (run != null) {
        plan.put("millis", run.millis())
            .put("mapTasks", run.mapMillis().size())
            .put("reduceTasks", run.reduceMillis().size());
      }
    }
  }

  @Override
  public String toString() {
    return json.toString();
  }

  private void entities(String key, List<Entity> entities) {
    ArrayNode list = json.putArray(key);
    entities.forEach(
        entity -> list.addObject().put("type", entity.kind().name()).put("name", entity.name()));
  }

  private void describe(JobSummary.OperatorSummary operator, ObjectNode into) {
    into.put("operator", numbers.renumber(operator.text()));
    figure(into, "estimatedRows", operator.estimatedRows());
    figure(into, "rows", operator.rows());
    figure(into, "nanos", operator.nanos());
    figure(into, "spilledBytes", operator.spilledBytes());
    JobSummary.ScanSummary read = operator.read();
    if (read != null) {
      figure(into, "bytesRead", read.bytes());
      if (read.allPartitions() >= 0) {
        into.put("partitionsRead", read.partitions()).put("partitions", read.allPartitions());
      }
    }
  }

  private static void figure(ObjectNode into, String key, long value) {
    if (value >= 0) {
      into.put(key, value);
    }
  }

  private static String stage(int number) {
    return "Stage-" + number;
  }
}
