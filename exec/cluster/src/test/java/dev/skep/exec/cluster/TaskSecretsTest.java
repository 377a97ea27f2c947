package dev.skep.exec.cluster;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.setting.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.junit.Test;

public class TaskSecretsTest {
  @Test
  public void eachSettingGoesInTheOpenAsACredentialOrNowhere() {
    Map<String, String> open =
        Map.of(
            "hive.conf.hidden.list", "acme.",
            "fs.s3a.endpoint", "a",
            "mapreduce.map.env.DB_PASSWORD", "b");
    Map<String, String> credentials =
        Map.of(
            "fs.s3a.secret.key", "c",
            "fs.s3a.bucket.logs.access.key", "d",
            "fs.azure.account.key.store.dfs.core.windows.net", "é",
            "udf.password", "f");
    Map<String, String> all = new HashMap<>(open);
    all.putAll(credentials);
    for (String kept :
        List.of(
            "javax.jdo.option.ConnectionPassword",
            "javax.jdo.option.ConnectionURL",
            "hive.server2.saml2.keystore.password",
            "skep.kerberos.keytab",
            "skep.lineage.secret",
            "acme.pin")) {
      all.put(kept, "g");
    }
    Configuration configuration = new Configuration(false);
    all.forEach(configuration::set);
    TaskSecrets secrets = new TaskSecrets(configuration);
    Credentials sent = new Credentials();
    secrets.addTo(sent);
    assertEquals(open, secrets.removeFrom(new Settings(all)).values());
    assertEquals(credentials, TaskSecrets.in(sent));
  }
}
