package dev.skep.exec.cluster;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.setting.Settings;
import org.apache.hadoop.conf.Configuration;
import org.junit.Test;

/** A job's name is public, and is made of a user's text. */
public class JobNameTest {
  @Test
  public void hadoopFillsInNoVariableOfTheStatement() {
    Configuration configuration = new Configuration(false);
    configuration.set("secret", "hush");
    configuration.set(
        "name",
        ClusterSettings.jobName(Settings.EMPTY.with("hive.query.string", "SELECT '${secret}'")));
    assertEquals("SELECT '$ {secret}'", configuration.get("name"));
  }
}
