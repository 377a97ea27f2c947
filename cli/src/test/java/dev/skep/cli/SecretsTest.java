package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.Rule;
import org.junit.Test;

public class SecretsTest {
  @Rule public final CommandRule skep = new CommandRule();

  @Test
  public void setHidesWhatHiveHides() {
    assertEquals(
        """
        fs.s3a.secret.key is a hidden config
        hiveconf:fs.s3a.secret.keyx is a hidden config
        db.password=shown
        a
        """,
        skep.sql(
            "SET fs.s3a.secret.key=a; SET fs.s3a.secret.key; SET hiveconf:fs.s3a.secret.keyx;"
                + "SET db.password=shown; SET db.password; SELECT '${hiveconf:fs.s3a.secret.key}'"));
  }

  @Test
  public void noSecretReachesAListingAScriptTheReportOrTheLog() throws IOException {
    Result result =
        skep.run(
            "-v",
            "--force",
            "--report",
            skep.path("run.html").toString(),
            "--hiveconf",
            "hive.conf.hidden.list=other, acme.,",
            "--hiveconf",
            "hive.conf.restricted.list=fs.s3a.access.key",
            "-e",
            """
            SET hive.conf.hidden.list=mine;
            SET acme.pin=hush1;
            SET hiveconf:mine = hush2;
            SET fs.s3a.bucket.b.session.token=hush3;
            SET fs.s3a.access.key=hush4;
            SET iceberg.catalog.lake.token=hush5;
            SET iceberg.catalog.lake.header.Authorization=Bearer hush6;
            SET iceberg.catalog.lake.credential=client:hush7;
            SET plain=open;
            SET;
            SET -v;
            SELECT TRANSFORM (1) USING 'sh -c "cat >/dev/null; env"' AS line
            """);
    assertTrue(result.out(), result.out().contains("\nplain=open\n"));
    assertTrue(result.out(), result.out().contains("SET fs.s3a.access.key=***"));
    String report = Files.readString(skep.path("run.html"));
    String log = Files.readString(skep.path("logs/skep.log"));
    String all = result.out() + result.err() + report + log;
    assertFalse(all, all.contains("hush"));
  }
}
