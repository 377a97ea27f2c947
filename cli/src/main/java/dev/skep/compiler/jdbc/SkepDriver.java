package dev.skep.compiler.jdbc;

import dev.skep.session.ConnectionUrl;
import dev.skep.session.Release;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Opens {@code jdbc:skep:WAREHOUSE} as a session in this JVM. Properties become settings. */
public final class SkepDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new SkepDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    return EmbeddedConnection.open(url, properties == null ? new Properties() : properties);
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(ConnectionUrl.SKEP);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return versionPart(0);
  }

  @Override
  public int getMinorVersion() {
    return versionPart(1);
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException("Skep logs through SLF4J");
  }

  static int versionPart(int index) {
    return Integer.parseInt(Release.VERSION.split("\\.")[index]);
  }
}
