package dev.skep.session;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.permission.TuningSettings;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.session.RemoteRule.User;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** What a remote user may set and read. */
public class RemoteSettingsTest {
  private static final List<String> OPERATORS =
      List.of(
          "hive.exec.pre.hooks=",
          "hive.exec.post.hooks=x.Y",
          "hive.exec.failure.hooks=x.Y",
          "hive.semantic.analyzer.hook=",
          "hive.exec.driver.run.hooks=x.Y",
          "skep.audit.file=audit",
          "skep.lineage.destination=events",
          "skep.guard.forbid.databases=",
          "skep.row.filter.default.t=true",
          "hive.metastore.warehouse.dir=elsewhere",
          "metastore.warehouse.dir=elsewhere",
          "hive.metastore.uris=",
          "metastore.catalog.default=other",
          "hive.metastore.sasl.enabled=false",
          "skep.catalog.dir=elsewhere",
          "javax.jdo.option.ConnectionURL=jdbc:derby:x",
          "iceberg.catalog.ice.type=rest",
          "hive.aux.jars.path=x.jar",
          "hive.added.jars.path=x.jar",
          "hive.exec.scratchdir=elsewhere",
          "hive.exec.local.scratchdir=elsewhere",
          "fs.defaultFS=file:///",
          "fs.file.impl=x.Y",
          "io.compression.codecs=x.Y",
          "hadoop.security.authentication=simple",
          "skep.kerberos.keytab=x",
          "skep.cluster.java.shipped=x",
          "skep.test.retry=true",
          "hive.test.currenttimestamp=2020-01-01 00:00:00",
          "hive.variable.substitute.depth=1000000",
          "mapreduce.framework.name=local",
          "mapreduce.map.env=LD_PRELOAD=x",
          "mapreduce.job.cache.files=x",
          "mapreduce.map.java.opts=-Xmx1g -javaagent:x.jar",
          "mapreduce.reduce.java.opts=-Xmx1g$(x)",
          "hive.tez.java.opts=-XX:OnOutOfMemoryError=x",
          "tez.aux.uris=x",
          "mapreduce.output.fileoutputformat.compress.codec=x.GzipCodec",
          "hive.input.format=x.Y",
          "hive.txn.manager=x.Y",
          "hive.default.storage.handler.class=x.Y",
          "hive.server2.enable.doAs=false",
          "hive.security.authorization.enabled=false",
          "acme.hook.mode=off",
          "hive.conf.restricted.list=",
          "hive.conf.hidden.list=",
          "skep.remote.allow=all",
          "skep.statement.permissions=all",
          "skep.statement.user=operator");

  @Rule public final RemoteRule server = new RemoteRule();

  @Test
  public void theOperatorsSettingsAreRefusedByEveryRoute() {
    User user = server.remote("acme.hook.mode=on");
    Settings before = user.session.settings();
    for (String pair : OPERATORS) {
      String[] parts = pair.split("=", 2);
      user.isRefused("change " + parts[0], "SET " + pair, "set hiveconf:" + pair);
      SkepException atConnection =
          assertThrows(pair, SkepException.class, () -> user.session.set(parts[0], parts[1]));
      assertEquals(ErrorCode.NOT_ALLOWED, atConnection.code());
    }
    user.isRefused(
        "change",
        "RESET -d hive.metastore.warehouse.dir",
        "RESET -d acme.hook.mode",
        "RESET hive.exec.pre.hooks",
        "RESET -d skep.statement.permissions");
    assertEquals(before, user.session.settings());
    user.isRefused("'shell'", "RESET;\n!true");
  }

  @Test
  public void noPermissionLetsAUserGrantOthers() {
    server
        .remote("skep.remote.allow=settings", "skep.remote.settings=*")
        .isRefused(
            "only the operator",
            "SET skep.remote.paths=/",
            "SET skep.statement.permissions=all",
            "RESET -d skep.statement.paths.closed",
            "RESET -d hive.conf.hidden.list");
  }

  @Test
  public void tuningTakesEffect() {
    User user = server.remote();
    for (String pair :
        List.of(
            "hive.exec.dynamic.partition.mode=strict",
            "hive.exec.parallel=true",
            "hive.execution.engine=mr",
            "hive.support.concurrency=true",
            "hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
            "hive.query.timeout.seconds=60",
            "hive.tez.container.size=4096",
            "tez.queue.name=etl",
            "mapred.job.name=Airflow HiveOperator task for host.dag.task.2024-01-01T00:00:00",
            "mapreduce.map.memory.mb=4096",
            "mapreduce.map.java.opts=-Xmx3276m -XX:+UseG1GC",
            "mapred.output.compression.codec=org.apache.hadoop.io.compress.SnappyCodec",
            "airflow.ctx.dag_id=daily")) {
      String[] parts = pair.split("=", 2);
      assertEquals(List.of(pair), user.rows("SET " + pair + "; SET " + parts[0]));
      assertEquals(parts[1], user.session.settings().get(parts[0]));
    }
  }

  @Test
  public void otherKeysAreKeptButReachNothing() {
    User user = server.remote("hive.stats.autogather=true");
    for (String pair :
        List.of(
            "day=2024-01-01",
            "my.input.path=/data",
            "hive.stats.autogather=false",
            "hive.input.format=org.apache.hadoop.hive.ql.io.CombineHiveInputFormat",
            "tez.runtime.shuffle.parallel.copies=10",
            "mapreduce.job.ubertask.enable=true")) {
      String[] parts = pair.split("=", 2);
      String before = user.session.settings().get(parts[0]);
      assertEquals(
          List.of(parts[1]), user.rows("SET " + pair + "; SELECT '${hiveconf:" + parts[0] + "}'"));
      assertTrue(user.rows("SET").contains(pair));
      assertEquals(before, user.session.settings().get(parts[0]));
    }
    assertEquals(
        List.of("hive.stats.autogather=true", "day is undefined"),
        user.rows("RESET hive.stats.autogather; SET hive.stats.autogather; RESET; SET day"));
  }

  @Test
  public void noKnownSettingThatNamesAFileOrAHookCountsAsTuning() {
    assertEquals(
        List.of(),
        KnownSettings.all().stream()
            .map(Setting::key)
            .filter(key -> key.matches(".*(hooks?|dir|path|uris|keytab|secret|password|class)"))
            .filter(key -> TuningSettings.include(key, "x"))
            .toList());
  }

  @Test
  public void theOperatorOpensAndClosesKeys() {
    User user =
        server.remote(
            "skep.remote.settings=acme.*,skep.store.requests",
            "hive.conf.restricted.list=mapreduce.job.queuename,acme.locked");
    user.rows("SET acme.team=etl; SET skep.store.requests=4");
    assertEquals("etl", user.session.settings().get("acme.team"));
    for (String key : List.of("tez.queue.name", "acme.locked")) {
      assertThrows(SkepException.class, () -> user.rows("SET " + key + "=x"));
      assertNull(user.session.settings().get(key));
    }
  }

  @Test
  public void theProcessVariablesAreRefused() {
    User user = server.remote();
    user.isRefused(
        "'environment'",
        "SELECT '${env:PATH}'",
        "SELECT '${system:user.home}'",
        "SET env:PATH",
        "SET system:user.home",
        "SET system:user.home=x",
        "SET hivevar:a=env; SELECT '${${a}:PATH}'",
        "SELECT xpath_string('<a/>', 'system-property(\"user.home\")')");
    user.session.set("hivevar:late", "${env:PATH}");
    user.isRefused("'environment'", "SELECT '${late}'");
    user.isRefused("leave a variable", "SET mapreduce.job.name=${env.PATH}");
    assertEquals(List.of("1"), user.rows("SELECT 1 -- ${env:PATH}"));
  }

  @Test
  public void secretsAreNeitherListedNorSubstituted() {
    List<String> secrets =
        List.of(
            "javax.jdo.option.ConnectionPassword=hush",
            "fs.s3a.bucket.logs.secret.key=hush",
            "hive.server2.authentication.ldap.bindpw=hush",
            "skep.lineage.secret=hush",
            "acme.api.token=hush",
            "acme.database=postgresql://etl:hush@db/etl",
            "hive.conf.hidden.list=acme.private",
            "acme.private.note=hush",
            "skep.remote.allow=environment");
    User user = server.remote(secrets.toArray(String[]::new));
    String listed = user.rows("SET; SET -v; SET skep.lineage.secret").toString();
    assertFalse(listed, listed.contains("hush") || listed.contains("skep.statement"));
    assertTrue(listed, listed.contains("hive.metastore.warehouse.dir=/"));
    for (String pair : secrets) {
      if (pair.contains("hush")) {
        user.isRefused("hidden", "SELECT '${hiveconf:" + pair.split("=", 2)[0] + "}'");
      }
    }
    assertEquals(
        List.of("acme.api.token is a hidden config", "hiveconf:acme.database is a hidden config"),
        user.rows("SET acme.api.token; SET hiveconf:acme.database"));
  }

  @Test
  public void variablesAreBounded() {
    User user = server.remote();
    String large = "x".repeat(1_200_000);
    user.session.set("hivevar:a", large);
    SkepException error = assertThrows(SkepException.class, () -> user.session.set("b", large));
    assertEquals(ErrorCode.LIMIT_EXCEEDED, error.code());
  }
}
