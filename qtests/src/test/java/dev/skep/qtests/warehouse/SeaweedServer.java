package dev.skep.qtests.warehouse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** SeaweedFS as an S3 server on the loopback interface, with one empty bucket. */
public final class SeaweedServer implements AutoCloseable {
  /** The system property that names the {@code weed} program. Without it, its tests are skipped. */
  public static final String PROGRAM = "skep.weed";

  public static final String BUCKET = "s3a://skep";

  private static final String KEY = "skep-test";

  private final Process process;
  private final int s3Port = freePort();

  public SeaweedServer(Path folder) throws IOException, InterruptedException {
    Path users =
        Files.writeString(
            folder.resolve("users.json"),
            """
            {"identities": [{"name": "test", "actions": ["Admin"],
              "credentials": [{"accessKey": "%1$s", "secretKey": "%1$s"}]}]}"""
                .formatted(KEY));
    int filerPort = freePort();
    List<String> command =
        new ArrayList<>(List.of(System.getProperty(PROGRAM), "server", "-dir=" + folder));
    command.addAll(List.of("-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"));
    command.addAll(List.of("-filer", "-s3", "-s3.config=" + users, "-s3.port.iceberg=0"));
    command.addAll(List.of("-master.volumeSizeLimitMB=256", "-volume.max=40"));
    Map.of("master", freePort(), "volume", freePort(), "filer", filerPort, "s3", s3Port)
        .forEach(
            (part, port) ->
                command.addAll(
                    List.of(
                        "-" + part + ".port=" + port, "-" + part + ".port.grpc=" + freePort())));
    process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    try {
      await("POST", filerPort, "/buckets/skep/");
      await("GET", s3Port, "/status");
    } catch (IOException | InterruptedException e) {
      close();
      throw e;
    }
  }

  /** With these, the AWS SDK asks nobody else for a region or for credentials. */
  static Map<String, String> clientSettings(int port) {
    return Map.of(
        "fs.s3a.endpoint",
        "http://127.0.0.1:" + port,
        "fs.s3a.endpoint.region",
        "us-east-1",
        "fs.s3a.path.style.access",
        "true",
        "fs.s3a.access.key",
        KEY,
        "fs.s3a.secret.key",
        KEY,
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");
  }

  /** Points a run of {@code bin/skep} at this server, and at the checkout's connector. */
  public ProcessBuilder connect(ProcessBuilder skep) {
    clientSettings(s3Port)
        .forEach((key, value) -> skep.command().addAll(List.of("--hiveconf", key + "=" + value)));
    skep.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    skep.environment().put("SKEP_CONNECTORS", Path.of("../connectors").toAbsolutePath().toString());
    return skep;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private void await(String method, int port, String path)
      throws IOException, InterruptedException {
    HttpClient client =
        HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build();
    Object last = "nothing";
    for (int attempt = 0; attempt < 600 && process.isAlive(); attempt++) {
      try {
        HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() / 100 == 2) {
          return;
        }
        last = response;
      } catch (IOException e) {
        last = e;
      }
      Thread.sleep(200);
    }
    throw new IOException("SeaweedFS did not start; it answered " + last);
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
