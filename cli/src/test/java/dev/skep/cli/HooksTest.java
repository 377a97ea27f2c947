package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.skep.cli.CommandRule.Result;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

public class HooksTest {
  private static final String COPY =
      """
      CREATE TABLE totals AS
      WITH doubled AS (SELECT id, amount * 2 AS twice FROM orders WHERE day = 'mon')
      SELECT id, sum(twice) AS total, (SELECT max(day) FROM orders) AS latest, 1 AS one
      FROM doubled GROUP BY id;
      """;

  @Rule public final CommandRule skep = new CommandRule();

  @Before
  public void createTable() {
    skep.sql(
        """
        CREATE TABLE orders (id INT, amount INT) PARTITIONED BY (day STRING);
        INSERT INTO orders PARTITION (day = 'mon') VALUES (1, 10)""");
  }

  @Test
  public void theAuditLogTellsOfSuccessesAndFailures() throws IOException {
    Path log = skep.path("audit/log.json");
    skep.run(
        "-e",
        watching("AuditLog")
            + "set skep.audit.file="
            + log
            + ";"
            + "SELECT \"a\nb\" FROM orders WHERE day = 'mon'; SELECT * FROM missing");
    List<String> summaries = new ArrayList<>();
    for (String line : Files.readAllLines(log)) {
      JsonNode record = new ObjectMapper().readTree(line);
      summaries.add(
          record.get("stage").asText()
              + " "
              + record.get("inputs")
              + " "
              + record.hasNonNull("error"));
    }
    String inputs = "[\"default.orders\",\"default.orders/day=mon\"]";
    assertEquals(
        List.of(
            "STARTING " + inputs + " false", "SUCCEEDED " + inputs + " false", "FAILED [] true"),
        summaries);
  }

  @Test
  public void lineageEventsParseWithOpenLineagesClient() throws IOException {
    Path file = skep.path("lineage.json");
    skep.sql(
        watching("OpenLineageEvents")
            + "set skep.lineage.destination="
            + file
            + ";SELECT 1;"
            + COPY);
    List<OpenLineage.RunEvent> events =
        Files.readAllLines(file).stream().map(OpenLineageClientUtils::runEventFromJson).toList();
    assertEquals(
        "[START, COMPLETE]",
        events.stream().map(OpenLineage.RunEvent::getEventType).toList().toString());
    OpenLineage.RunEvent event = events.get(1);
    assertEquals(events.get(0).getRun().getRunId(), event.getRun().getRunId());
    assertEquals("default.orders", event.getInputs().get(0).getName());
    OpenLineage.OutputDataset output = event.getOutputs().get(0);
    assertEquals("default.totals", output.getName());
    Map<String, String> origins = new TreeMap<>();
    output
        .getFacets()
        .getColumnLineage()
        .getFields()
        .getAdditionalProperties()
        .forEach(
            (column, field) ->
                origins.put(
                    column,
                    field.getInputFields().stream()
                        .map(
                            input ->
                                input.getField()
                                    + " "
                                    + input.getTransformations().get(0).getSubtype())
                        .collect(Collectors.joining(","))));
    assertEquals(
        Map.of(
            "id",
            "id IDENTITY",
            "total",
            "amount AGGREGATION",
            "latest",
            "day AGGREGATION",
            "one",
            ""),
        origins);
  }

  @Test
  public void lineageFollowsEachClauseOfAMerge() throws IOException {
    Path file = skep.path("lineage.json");
    skep.sql(
        "CREATE TABLE news (key INT, fee INT, price INT);"
            + (watching("OpenLineageEvents") + "set skep.lineage.destination=" + file + ";")
            + """
            MERGE INTO orders USING news ON id = key
            WHEN MATCHED THEN UPDATE SET amount = amount + fee
            WHEN NOT MATCHED THEN INSERT VALUES (key, price, 'tue')""");
    OpenLineage.OutputDataset output =
        OpenLineageClientUtils.runEventFromJson(Files.readAllLines(file).get(1))
            .getOutputs()
            .get(0);
    assertEquals("default.orders", output.getName());
    assertEquals(
        List.of("amount", "fee", "price"),
        output
            .getFacets()
            .getColumnLineage()
            .getFields()
            .getAdditionalProperties()
            .get("amount")
            .getInputFields()
            .stream()
            .map(OpenLineage.InputField::getField)
            .sorted()
            .toList());
  }

  @Test
  public void anEndpointThatFailsAfterTheCommitIsOnlyAWarning() throws IOException {
    List<String> received = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/api/v1/lineage",
        exchange -> {
          String body =
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
          received.add(
              OpenLineageClientUtils.runEventFromJson(body).getEventType()
                  + " "
                  + exchange.getRequestHeaders().getFirst("Authorization"));
          exchange.sendResponseHeaders(received.size() == 1 ? 201 : 503, -1);
          exchange.close();
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/api/v1/lineage";
      Result result =
          skep.run(
              "--hiveconf", "skep.lineage.destination=" + url,
              "--hiveconf", "skep.lineage.secret=token",
              "-e", watching("OpenLineageEvents") + COPY);
      assertEquals(result.err(), 0, result.status());
      assertTrue(result.err(), result.err().contains("answered with status 503"));
    } finally {
      server.stop(0);
    }
    assertEquals(List.of("START Bearer token", "COMPLETE Bearer token"), received);
    assertEquals("1\t20\tmon\t1\n", skep.sql("SELECT * FROM totals"));
  }

  @Test
  public void aPreHookThatFailsStopsTheStatement() {
    Result result = skep.run("-e", watching("AuditLog") + "DROP TABLE orders");
    assertTrue(
        result.err(), result.err().contains("refused by AuditLog: skep.audit.file is not set"));
    assertEquals("orders\n", skep.sql("SHOW TABLES"));
  }

  private static String watching(String hook) {
    return Stream.of("pre", "post", "failure")
        .map(stage -> "set hive.exec." + stage + ".hooks=dev.skep.hooks.builtin." + hook + ";")
        .collect(Collectors.joining());
  }
}
