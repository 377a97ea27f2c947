package dev.skep.qtests.iceberg;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;

/** A REST catalog on the loopback interface: Iceberg's own handlers before its JDBC catalog. */
final class RestServer implements AutoCloseable {
  static final String TOKEN = "open-sesame";

  final JdbcCatalog catalog = new JdbcCatalog();
  private final ObjectMapper json = new ObjectMapper();
  private final HttpServer server;

  /** Whether the next commit is made, and then answered with an error. */
  volatile boolean losesNextAnswer;

  /** Whether tables can no longer be loaded once an answer was lost, to find out what happened. */
  volatile boolean staysSilent;

  RestServer(Path folder) throws IOException {
    catalog.setConf(IcebergWarehouse.hadoop());
    catalog.initialize(
        "backend",
        Map.of("uri", "jdbc:sqlite:" + folder.resolve("rest.db"), "warehouse", "file:" + folder));
    catalog.createNamespace(Namespace.of("default"));
    json.setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY);
    json.configure(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, false);
    json.setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE);
    RESTSerializers.registerAll(json);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/", this::serve);
    server.start();
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void serve(HttpExchange exchange) throws IOException {
    int status = 200;
    Object answer;
    try {
      answer = answer(exchange);
    } catch (RuntimeException e) {
      status = status(e);
      answer =
          ErrorResponse.builder()
              .responseCode(status)
              .withType(e.getClass().getSimpleName())
              .withMessage(e.getMessage())
              .build();
    }
    try (exchange) {
      byte[] body = answer == null ? new byte[0] : json.writeValueAsBytes(answer);
      exchange.sendResponseHeaders(
          answer == null ? 204 : status, answer == null ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Object answer(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    if (!("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      throw new SecurityException("the token is wrong");
    }
    // /v1/namespaces/N/tables/T
    String[] path = exchange.getRequestURI().getPath().split("/");
    if (path[2].equals("config")) {
      return ConfigResponse.builder().build();
    } else if (path.length == 5) {
      CreateTableRequest request = json.readValue(body, CreateTableRequest.class);
      return CatalogHandlers.stageTableCreate(catalog, Namespace.of(path[3]), request);
    }
    TableIdentifier table = TableIdentifier.of(path[3], path[5]);
    if (exchange.getRequestMethod().equals("GET")) {
      if (staysSilent && !losesNextAnswer) {
        throw new SecurityException("no table is served now");
      }
      return CatalogHandlers.loadTable(catalog, table, SnapshotMode.ALL);
    } else if (exchange.getRequestMethod().equals("DELETE")) {
      CatalogHandlers.dropTable(catalog, table);
      return null;
    } else if (path.length > 6) {
      return null;
    }
    Object answer =
        CatalogHandlers.updateTable(catalog, table, json.readValue(body, UpdateTableRequest.class));
    if (losesNextAnswer) {
      losesNextAnswer = false;
      throw new IllegalStateException("the answer was lost");
    }
    return answer;
  }

  private static int status(RuntimeException failure) {
    if (failure instanceof SecurityException) {
      return 401;
    } else if (failure instanceof NoSuchTableException) {
      return 404;
    }
    return failure instanceof CommitFailedException || failure instanceof AlreadyExistsException
        ? 409
        : 500;
  }

  @Override
  public void close() {
    server.stop(0);
    catalog.close();
  }
}
