package dev.skep.exec.tez;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.Diagnostics;
import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.cluster.Shipment;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.user.Impersonation;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.tez.client.TezAppMasterStatus;
import org.apache.tez.client.TezClient;
import org.apache.tez.common.security.TokenCache;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.dag.api.TezException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One application on YARN, which runs a graph at a time. It starts in the background. */
final class TezSession {
  private static final Logger LOG = LoggerFactory.getLogger(TezSession.class);
  private static final long START_POLL_MILLIS = 50;
  private static final int CALL_PATIENCE_MILLIS = 60_000;
  private static final long STOP_PATIENCE_MILLIS = 4000;

  /** What a session has once YARN has accepted it. */
  record Accepted(
      ApplicationId id,
      String trackingUrl,
      TezClient client,
      TezConfiguration configuration,
      Credentials tokens,
      ContainerFiles files,
      int nodes) {}

  private final SessionKey key;

  /** The user's other sessions go on using this one, after that which started it has closed. */
  private final Impersonation impersonation = Impersonation.current().copy();

  private final UserGroupInformation user;
  private final Configuration site;
  private final YarnClient yarn = YarnClient.createYarnClient();
  private final CompletableFuture<Accepted> ready = new CompletableFuture<>();
  private final Thread starter;
  private volatile @Nullable Accepted accepted;
  private volatile @Nullable String folder;
  private volatile Instant readySince = Instant.now();
  private volatile boolean stopped;

  TezSession(SessionKey key, TaskEnvironment statement) throws IOException {
    this.key = key;
    user = UserGroupInformation.getCurrentUser();
    site = SessionConfiguration.site(statement.settings());
    site.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    TaskEnvironment own =
        new TaskEnvironment(
            new Settings(statement.settings().values()),
            statement.memory(),
            statement.spillDirectory(),
            () -> stopped);
    starter = inBackground("skep-tez-start", () -> start(own));
  }

  SessionKey key() {
    return key;
  }

  Optional<Accepted> accepted() {
    return Optional.ofNullable(accepted);
  }

  /** When it took graphs, from which its application master counts the time that it is idle. */
  Instant readySince() {
    return readySince;
  }

  boolean isStarting() {
    return !ready.isDone();
  }

  /** Waits until it takes graphs, or throws why it never will. */
  Accepted ready() {
    try {
      return ready.join();
    } catch (CompletionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      throw cause instanceof SkepException known
          ? known
          : ErrorCode.JOB_FAILED
              .raise(
                  "starting a Tez session",
                  Diagnostics.summarize(String.valueOf(cause.getMessage())))
              .causedBy(e);
    }
  }

  ApplicationReport report() throws IOException {
    try {
      return yarn.getApplicationReport(ready().id());
    } catch (YarnException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /**
   * Ends the application and deletes its folder, on a thread of its own, since Hadoop waits for a
   * lost resource manager for many minutes.
   *
   * @param kill without asking the application master, which may be busy or gone
   */
  void stop(boolean kill) {
    synchronized (this) {
      if (stopped) {
        return;
      }
      stopped = true;
    }
    try {
      inBackground("skep-tez-stop", () -> end(kill || isStarting())).join(STOP_PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void start(TaskEnvironment environment) {
    try {
      Accepted session = submit(environment);
      accepted = session;
      while (!stopped && session.client().getAppMasterStatus() != TezAppMasterStatus.READY) {
        ApplicationReport report = yarn.getApplicationReport(session.id());
        if (report.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED) {
          throw new IOException(
              session.id()
                  + " is "
                  + report.getFinalApplicationStatus()
                  + ". "
                  + report.getDiagnostics());
        }
        Thread.sleep(START_POLL_MILLIS);
      }
      readySince = Instant.now();
      ready.complete(session);
    } catch (IOException
        | YarnException
        | TezException
        | InterruptedException
        | RuntimeException
        | Error e) {
      ready.completeExceptionally(e);
    }
  }

  private Accepted submit(TaskEnvironment environment)
      throws IOException, YarnException, TezException {
    Settings settings = environment.settings();
    yarn.init(site);
    yarn.start();
    Scratch scratch = Scratch.ofSession(environment, site);
    folder = scratch.folder();
    Shipment shipment = Shipment.forTez(scratch, settings);
    int nodes = yarn.getYarnClusterMetrics().getNumNodeManagers();
    TezConfiguration configuration =
        SessionConfiguration.of(site, settings, shipment, scratch.folder(), nodes);
    ContainerFiles files = new ContainerFiles(shipment, scratch.folder(), site);
    // YARN renews the tokens that an application starts with, so all graphs use these.
    Credentials tokens = UserGroupInformation.getCurrentUser().getCredentials();
    Path[] fileSystems = {new Path(scratch.folder()), new Path(Locations.qualify("/", settings))};
    TokenCache.obtainTokensForFileSystems(tokens, fileSystems, site);
    String name = settings.get(ClusterSettings.JOB_NAME);
    TezClient client =
        TezClient.create(
            name.isEmpty() ? "Skep" : name, configuration, true, files.ofMaster(), tokens);
    if (stopped) {
      throw ErrorCode.CANCELLED.raise();
    }
    client.start();
    // Only now, so that they hold for calls to the application master and not for the containers.
    configuration.setInt(CommonConfigurationKeys.IPC_CLIENT_RPC_TIMEOUT_KEY, CALL_PATIENCE_MILLIS);
    configuration.setInt(
        CommonConfigurationKeys.IPC_CLIENT_CONNECT_MAX_RETRIES_ON_SOCKET_TIMEOUTS_KEY, 0);
    configuration.setInt(CommonConfigurationKeys.IPC_CLIENT_CONNECT_MAX_RETRIES_KEY, 1);
    ApplicationId id = client.getAppMasterApplicationId();
    return new Accepted(
        id,
        yarn.getApplicationReport(id).getTrackingUrl(),
        client,
        configuration,
        tokens,
        files,
        nodes);
  }

  private void end(boolean kill) {
    try (yarn) {
      starter.join();
      Accepted session = accepted;
      if (session != null) {
        if (kill) {
          yarn.killApplication(session.id(), "Stopped by Skep");
        }
        session.client().stop();
      }
    } catch (IOException | YarnException | TezException | InterruptedException e) {
      LOG.warn("Could not stop a Tez session", e);
    }
    try {
      if (folder != null) {
        Path path = new Path(folder);
        path.getFileSystem(site).delete(path, true);
      }
    } catch (IOException e) {
      LOG.warn("Could not delete {}", folder, e);
    }
    impersonation.close();
  }

  private Thread inBackground(String name, Runnable work) {
    PrivilegedAction<Boolean> action =
        () -> {
          impersonation.run(work);
          return true;
        };
    Thread thread = new Thread(() -> user.doAs(action), name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
