package org.apache.hadoop.fs.vault;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local disk behind a key. Like Hadoop's own connectors, it lies in Hadoop's package. */
public class VaultFileSystem extends RawLocalFileSystem {
  @Override
  public void initialize(URI name, Configuration configuration) throws IOException {
    if (!"hush-vault".equals(configuration.get("fs.vault.secret.key"))) {
      throw new IOException("the vault stays shut");
    }
    super.initialize(name, configuration);
  }

  @Override
  public String getScheme() {
    return "vault";
  }

  @Override
  public URI getUri() {
    return URI.create("vault:///");
  }
}
