package dev.skep.hooks.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.hooks.ColumnLineage;
import dev.skep.hooks.Execution;
import dev.skep.hooks.ExecutionHook;
import dev.skep.hooks.StatementContext;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Tells of each query that writes, as an OpenLineage event to a file or an HTTP endpoint. */
public final class OpenLineageEvents implements ExecutionHook {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  @Override
  public void run(StatementContext context, Execution execution)
      throws IOException, InterruptedException {
    if (execution.analysis().lineage().stream()
        .allMatch(column -> column.target().equals(ColumnLineage.RESULT))) {
      return;
    }
    JsonNode event = new RunEvent(context, execution).toJson();
    String destination =
        BuiltInHookSettings.required(context.settings(), BuiltInHookSettings.LINEAGE_DESTINATION);
    if (destination.matches("(?i)https?://.*")) {
      post(destination, event, context.settings().get(BuiltInHookSettings.LINEAGE_SECRET));
    } else {
      JsonLines.append(destination, event);
    }
  }

  private static void post(String url, JsonNode event, String token)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url))
            .timeout(TIMEOUT)
            .version(HttpClient.Version.HTTP_1_1)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(event.toString()));
    if (!token.isEmpty()) {
      request.header("Authorization", "Bearer " + token);
    }
    int status =
        Shared.CLIENT.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode();
    if (status / 100 != 2) {
      throw new IOException(url + " answered with status " + status);
    }
  }

  /** Apart, so that writing to a file starts no client. */
  private static final class Shared {
    static final HttpClient CLIENT = HttpClient.newBuilder().connectTimeout(TIMEOUT).build();

    private Shared() {}
  }
}
