package dev.skep.session;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.compiler.statistics.FileSummaries;
import dev.skep.exec.local.Workers;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.yarn.ClusterSessions;
import dev.skep.session.remote.RemoteStartup;
import dev.skep.tables.shadow.ShadowSettings;

/**
 * What sessions share: the task threads, the memory budget, the compiled kernels, files' statistics
 * and Tez sessions. Nothing in it starts before a statement needs it.
 */
public final class Engine implements AutoCloseable {
  private final Workers workers;
  private final MemoryBudget memory;
  private final KernelCache kernels = new KernelCache();
  private final ClusterSessions clusterSessions = new ClusterSessions();
  private final FileSummaries summaries = new FileSummaries();

  public Engine(int threads, MemoryBudget memory) {
    this.workers = new Workers(threads);
    this.memory = memory;
  }

  /** An engine that has this JVM's heap, and as many of its cores as the heap can feed. */
  public static Engine ofMachine() {
    MemoryBudget memory = MemoryBudget.ofHeap();
    return new Engine(memory.parallelism(), memory);
  }

  /**
   * The engine for sessions whose host has none to give, such as JDBC connections. They share one
   * heap, so they must share one budget.
   */
  public static Engine embedded() {
    return Embedded.ENGINE;
  }

  /**
   * @param startup the settings that RESET returns to
   */
  public Session openSession(Identity identity, Settings startup) {
    String shadow = startup.get(ShadowSettings.DATABASE);
    StatementExecutor executor = shadow.isEmpty() ? new LiveExecutor() : new ShadowExecutor(shadow);
    return new Session(this, identity, startup, executor);
  }

  /**
   * A session for someone who does not own this process.
   *
   * @param startup the operator's settings alone; the user's go through {@link Session#set}
   */
  public Session openSession(Identity identity, Settings startup, Permissions permissions) {
    return openSession(identity, RemoteStartup.of(startup, permissions));
  }

  /** A session that compiles statements and applies them to a scratch catalog, but runs no job. */
  public Session openCheckingSession(Identity identity, Settings startup) {
    return new Session(this, identity, startup, new CheckingExecutor());
  }

  public MemoryBudget memory() {
    return memory;
  }

  public KernelCache kernels() {
    return kernels;
  }

  FileSummaries summaries() {
    return summaries;
  }

  ClusterSessions clusterSessions() {
    return clusterSessions;
  }

  Workers workers() {
    return workers;
  }

  /**
   * Ends the threads and the Tez sessions. Its own sessions are closed first, by whoever opened
   * them.
   */
  @Override
  public void close() {
    clusterSessions.close();
    workers.close();
  }

  private static final class Embedded {
    static final Engine ENGINE = ofMachine();

    static {
      Runtime.getRuntime().addShutdownHook(new Thread(ENGINE.clusterSessions::close));
    }
  }
}
