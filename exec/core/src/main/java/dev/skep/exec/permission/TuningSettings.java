package dev.skep.exec.permission;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The settings that only shape a user's own statements, and that anybody may therefore set. None
 * names a file, a host or a program, and one that names a class must name one of Hive's or
 * Hadoop's.
 */
public final class TuningSettings {
  /** A star is any text. */
  private static final Pattern KEYS =
      anyOf(
          """
          airflow.ctx.* avro.output.codec textinputformat.record.delimiter

          hive.auto.convert.* hive.autogen.* hive.avro.* hive.cbo.enable hive.cli.errors.ignore
          hive.cli.print.* hive.compat hive.create.as.* hive.datetime.* hive.decode.partition.name
          hive.default.fileformat hive.default.fileformat.managed hive.default.nulls.last
          hive.display.* hive.exec.compress.* hive.exec.default.partition.name hive.exec.drop.*
          hive.exec.dynamic.* hive.exec.max.* hive.exec.mode.local.auto* hive.exec.orc.*
          hive.exec.parallel* hive.exec.reducers.* hive.exec.script.allow.partial.consumption
          hive.execution.engine hive.fetch.task.* hive.fileformat.check hive.groupby.*
          hive.int.timestamp.* hive.lazysimple.* hive.local.time.zone hive.mapjoin.*
          hive.materializedview.fileformat hive.merge.* hive.optimize.* hive.orderby.*
          hive.parquet.* hive.query.name hive.query.tag hive.query.timeout.seconds hive.resultset.*
          hive.support.concurrency hive.support.quoted.identifiers hive.txn.ext.locking.enabled
          hive.txn.strict.locking.mode hive.txn.xlock.* hive.typecheck.on.insert
          hive.variable.substitute hive.vectorized.*

          hive.metastore.disallow.incompatible.col.type.changes
          metastore.disallow.incompatible.col.type.changes metastore.create.as.acid

          hive.server2.in.place.progress hive.server2.logging.operation.level
          hive.server2.logging.operation.verbose hive.server2.thrift.resultset.default.fetch.size

          orc.compress orc.compress.size orc.dictionary.key.threshold orc.force.positional.evolution
          orc.proleptic.* orc.row.index.stride orc.stripe.size parquet.block.size
          parquet.column.index.access parquet.compression parquet.enable.dictionary

          mapred.compress.map.output mapred.input.dir.recursive mapred.job.name mapred.job.priority
          mapred.job.queue.name mapred.*.split.size mapred.output.compress
          mapred.output.compression.type mapred.reduce.tasks mapred.task.timeout
          mapreduce.input.fileinputformat.input.dir.recursive mapreduce.input.fileinputformat.split.*
          mapreduce.job.name mapreduce.job.priority mapreduce.job.queuename mapreduce.job.reduces
          mapreduce.job.reduce.slowstart.completedmaps mapreduce.job.running.*.limit
          mapreduce.job.tags mapreduce.map.output.compress mapreduce.*.cpu.vcores
          mapreduce.*.maxattempts mapreduce.*.memory.mb mapreduce.*.speculative
          mapreduce.output.fileoutputformat.compress mapreduce.output.fileoutputformat.compress.type
          mapreduce.task.io.sort.* mapreduce.task.timeout yarn.app.mapreduce.am.resource.*

          hive.tez.container.size hive.tez.cpu.vcores tez.*.resource.cpu.vcores
          tez.*.resource.memory.mb tez.am.speculation.enabled tez.am.task.max.failed.attempts
          tez.application.tags tez.grouping.* tez.job.name tez.queue.name tez.runtime.compress
          tez.runtime.io.sort.mb tez.runtime.unordered.output.buffer.size-mb
          tez.shuffle-vertex-manager.*-src-fraction

          skep.broadcast.bytes skep.codegen.* skep.csv.* skep.join.* skep.lock.timeout
          skep.memory.bytes skep.optimizer.disabled skep.parallel.safe.functions
          skep.single.task.bytes skep.strict skep.task.bytes skep.write.merged.file skep.write.small.file
          """);

  private static final Pattern CODEC_KEYS =
      anyOf(
          """
          mapred.output.compression.codec mapred.map.output.compression.codec
          mapreduce.output.fileoutputformat.compress.codec mapreduce.map.output.compress.codec
          hive.intermediate.compression.codec tez.runtime.compress.codec
          """);

  private static final Pattern CODECS =
      Pattern.compile(
          "\\w+|(org\\.apache\\.hadoop\\.io\\.compress|com\\.hadoop\\.compression\\.lzo)\\.\\w+Codec");

  private static final Pattern JVM_OPTION_KEYS =
      anyOf(
          """
          mapred.child.java.opts mapreduce.map.java.opts mapreduce.reduce.java.opts
          yarn.app.mapreduce.am.command-opts hive.tez.java.opts tez.am.launch.cmd-opts
          tez.task.launch.cmd-opts
          """);

  /** They become part of a shell's command line, and others load agents or run commands. */
  private static final Pattern JVM_OPTION =
      Pattern.compile(
          "-server|-X(mx|ms|mn|ss)\\d+[kmgKMG]?|-XX:[+-](Use\\w+GC|UseNUMA|ResizeTLAB)"
              + "|-XX:(\\w+Size|\\w+Ratio|\\w+Threads|MaxGCPauseMillis)=\\d+[kmgKMG]?"
              + "|-Djava\\.net\\.preferIPv4Stack=true");

  private TuningSettings() {}

  public static boolean include(String key, String value) {
    if (CODEC_KEYS.matcher(key).matches()) {
      return value.isEmpty() || CODECS.matcher(value).matches();
    } else if (JVM_OPTION_KEYS.matcher(key).matches()) {
      return value.isEmpty()
          || Stream.of(value.split(" +")).allMatch(JVM_OPTION.asMatchPredicate());
    }
    return switch (key) {
      case "hive.txn.manager" ->
          value.matches("(org\\.apache\\.hadoop\\.hive\\.ql\\.lockmgr\\.(Db|Dummy)TxnManager)?");
      case "hive.default.storage.handler.class" ->
          value.matches(
              "(?i)(iceberg|org\\.apache\\.iceberg\\.mr\\.hive\\.HiveIcebergStorageHandler)?");
      default -> KEYS.matcher(key).matches();
    };
  }

  private static Pattern anyOf(String keys) {
    return Pattern.compile(
        Stream.of(keys.strip().split("\\s+"))
            .map(key -> key.replace(".", "\\.").replace("*", "[\\w.-]*"))
            .collect(joining("|")));
  }
}
