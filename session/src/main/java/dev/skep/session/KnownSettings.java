package dev.skep.session;

import dev.skep.compiler.codegen.CodegenSettings;
import dev.skep.compiler.optimizer.rule.OptimizerSettings;
import dev.skep.compiler.stage.StageSettings;
import dev.skep.compiler.statistics.StatisticsSettings;
import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.format.avro.AvroSettings;
import dev.skep.exec.format.codec.CompressionSettings;
import dev.skep.exec.format.orc.OrcSettings;
import dev.skep.exec.format.parquet.ParquetSettings;
import dev.skep.exec.format.text.TextSettings;
import dev.skep.exec.function.cast.TimeCasts;
import dev.skep.exec.function.declare.FunctionSettings;
import dev.skep.exec.function.time.TimeSettings;
import dev.skep.exec.job.JobSettings;
import dev.skep.exec.operator.ScriptSettings;
import dev.skep.exec.permission.RemoteSettings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.storage.Kerberos;
import dev.skep.exec.storage.ObjectStores;
import dev.skep.exec.write.WriteSettings;
import dev.skep.hooks.HookSettings;
import dev.skep.hooks.builtin.BuiltInHookSettings;
import dev.skep.semantic.analyzer.PartitionSettings;
import dev.skep.semantic.ddl.clause.DdlSettings;
import dev.skep.semantic.parser.ParserSettings;
import dev.skep.semantic.query.QuerySettings;
import dev.skep.session.footprint.ParallelSettings;
import dev.skep.session.resume.ResumeSettings;
import dev.skep.session.service.LdapSettings;
import dev.skep.session.service.LoginSettings;
import dev.skep.session.service.ServerSettings;
import dev.skep.tables.commit.CommitSettings;
import dev.skep.tables.shadow.ShadowSettings;
import dev.skep.tables.transaction.TransactionSettings;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every setting that Skep reads, for {@code SET} and for the manual. */
public final class KnownSettings {
  private static final String PER_TABLE = "DB.TABLE";

  /** A test fails when a class that declares settings is missing here. */
  private static final List<Class<?>> DECLARING_CLASSES =
      List.of(
          BuiltInHookSettings.class,
          ClusterSettings.class,
          CodegenSettings.class,
          CommitSettings.class,
          CompressionSettings.class,
          CoreSettings.class,
          DdlSettings.class,
          FunctionSettings.class,
          HookSettings.class,
          JobSettings.class,
          Kerberos.class,
          LdapSettings.class,
          LoginSettings.class,
          ObjectStores.class,
          OptimizerSettings.class,
          OrcSettings.class,
          ParallelSettings.class,
          ParquetSettings.class,
          AvroSettings.class,
          ParserSettings.class,
          PartitionSettings.class,
          QuerySettings.class,
          RemoteSettings.class,
          ResumeSettings.class,
          ScriptSettings.class,
          Secrets.class,
          ServerSettings.class,
          SessionSettings.class,
          ShadowSettings.class,
          StageSettings.class,
          StatisticsSettings.class,
          TextSettings.class,
          TimeCasts.class,
          TimeSettings.class,
          TransactionSettings.class,
          WarehouseSettings.class,
          WriteSettings.class);

  private static final List<Setting<?>> ALL =
      DECLARING_CLASSES.stream()
          .flatMap(KnownSettings::declaredIn)
          .sorted(Comparator.comparing(Setting::key))
          .toList();

  private KnownSettings() {}

  /** In the order of their keys. */
  public static List<Setting<?>> all() {
    return ALL;
  }

  /** Such a setting works, but is not shown to users. */
  public static boolean isForTests(Setting<?> setting) {
    return setting.key().startsWith("skep.test.");
  }

  static Optional<Setting<?>> find(String key) {
    return ALL.stream().filter(setting -> isNamed(setting, key)).findFirst();
  }

  /** A key that ends in DB.TABLE stands for one key per table. */
  private static boolean isNamed(Setting<?> setting, String key) {
    return setting.key().endsWith(PER_TABLE)
        ? key.startsWith(setting.key().replace(PER_TABLE, ""))
        : setting.key().equals(key) || setting.aliases().contains(key);
  }

  private static Stream<Setting<?>> declaredIn(Class<?> holder) {
    List<Setting<?>> settings = new ArrayList<>();
    for (var field : holder.getDeclaredFields()) {
      if (field.getType() == Setting.class) {
        try {
          field.setAccessible(true);
          settings.add((Setting<?>) field.get(null));
        } catch (IllegalAccessException e) {
          throw new LinkageError(field.toString(), e);
        }
      }
    }
    return settings.stream();
  }
}
