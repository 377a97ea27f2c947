package dev.skep.hive.metastore;

import dev.skep.exec.user.Impersonation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.utils.SecurityUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.thrift.TException;

/** Opens a {@link Client} under the name of the user for whom a server acts, if there is one. */
final class ClientLogin {
  private static final String TOKEN_SERVICE = "skep-proxy-user";

  private ClientLogin() {}

  static Client open(Configuration configuration, Impersonation impersonation) throws TException {
    if (impersonation == Impersonation.NONE) {
      return Client.open(configuration);
    }
    UserGroupInformation user = impersonation.call(ClientLogin::currentUser);
    if (user.getRealUser() == null) {
      return openAs(user, configuration);
    }
    return MetastoreConf.getBoolVar(configuration, ConfVars.USE_THRIFT_SASL)
        ? openWithToken(user, new Configuration(configuration))
        : openByName(user, new Configuration(configuration));
  }

  /** Hive's client would send the name in HADOOP_USER_NAME, which is the server's. */
  private static Client openByName(UserGroupInformation user, Configuration configuration)
      throws TException {
    boolean sendsName = MetastoreConf.getBoolVar(configuration, ConfVars.EXECUTE_SET_UGI);
    MetastoreConf.setBoolVar(configuration, ConfVars.EXECUTE_SET_UGI, false);
    return Client.open(
        configuration,
        client -> {
          if (sendsName) {
            client.thrift().set_ugi(user.getUserName(), List.of(user.getGroupNames()));
          }
        });
  }

  /**
   * The user has no ticket, so the server asks for a token in that name, which the Metastore gives
   * under its proxy rules. A line stays open without it, so it is cancelled at once.
   */
  private static Client openWithToken(UserGroupInformation user, Configuration configuration)
      throws TException {
    UserGroupInformation server = user.getRealUser();
    try (Client own = openAs(server, configuration)) {
      String token = own.thrift().get_delegation_token(user.getUserName(), server.getUserName());
      // Apart from the session's user, whose tokens go with its jobs.
      UserGroupInformation holder = UserGroupInformation.createRemoteUser(user.getUserName());
      SecurityUtils.setTokenStr(holder, token, TOKEN_SERVICE);
      MetastoreConf.setVar(configuration, ConfVars.TOKEN_SIGNATURE, TOKEN_SERVICE);
      Client client = openAs(holder, configuration);
      try {
        own.thrift().cancel_delegation_token(token);
        return client;
      } catch (TException e) {
        client.close();
        throw e;
      }
    } catch (IOException e) {
      throw new TException(e);
    }
  }

  private static Client openAs(UserGroupInformation user, Configuration configuration)
      throws TException {
    try {
      return user.doAs((PrivilegedExceptionAction<Client>) () -> Client.open(configuration));
    } catch (UndeclaredThrowableException e) {
      throw e.getCause() instanceof TException cause ? cause : new TException(e);
    } catch (IOException | InterruptedException e) {
      throw new TException(e);
    }
  }

  private static UserGroupInformation currentUser() {
    try {
      return UserGroupInformation.getCurrentUser();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
