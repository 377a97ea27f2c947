package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.storage.ProxyUser;
import dev.skep.session.Identity;
import dev.skep.session.service.LoginSettings;
import java.net.InetAddress;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authorize.AuthorizationException;
import org.apache.hadoop.security.authorize.DefaultImpersonationProvider;
import org.apache.hadoop.security.authorize.ImpersonationProvider;
import org.apache.hadoop.security.authorize.ProxyUsers;
import org.apache.hadoop.util.ReflectionUtils;
import org.slf4j.LoggerFactory;

/**
 * For whom a client's sessions work: itself, or a user whom Hadoop's proxy rules let it act for.
 */
public final class SessionUsers {
  private static final String PROXY_USER = "hive.server2.proxy.user";

  private final Settings settings;
  private final boolean doAs;
  private final boolean substitutes;
  private final ImpersonationProvider rules;

  public SessionUsers(Settings settings, Authentication authentication) {
    this.settings = settings;
    // Unless the operator asks for it, Hadoop is not given a name that a client has made up.
    doAs =
        settings.get(LoginSettings.DO_AS)
            && (authentication.provesNames() || settings.isSet(LoginSettings.DO_AS));
    substitutes = settings.get(LoginSettings.SUBSTITUTION);
    rules = rules(HadoopSettings.configuration(settings));
  }

  /**
   * @param request the configuration with which the client opens the session
   */
  public Identity identify(String login, InetAddress address, Map<String, String> request) {
    String user = UserNames.checked(login);
    String wanted =
        request.getOrDefault(PROXY_USER, request.getOrDefault("set:hiveconf:" + PROXY_USER, ""));
    if (!wanted.isEmpty() && !wanted.equals(login)) {
      user = UserNames.checked(wanted);
      authorize(login, user, address);
    }
    return doAs ? new Identity(user, ProxyUser.named(user, settings)) : new Identity(user);
  }

  /** SASL's own way to act for another would get round the proxy rules. */
  static SkepException otherNameRefused() {
    return ErrorCode.LOGIN_REFUSED.raise("to act for another user, ask for " + PROXY_USER);
  }

  private void authorize(String login, String wanted, InetAddress address) {
    if (!substitutes) {
      throw ErrorCode.LOGIN_REFUSED.raise(
          PROXY_USER + " needs " + LoginSettings.SUBSTITUTION.key());
    }
    try {
      rules.authorize(
          UserGroupInformation.createProxyUser(
              wanted, UserGroupInformation.createRemoteUser(login)),
          address);
    } catch (AuthorizationException | IllegalArgumentException e) {
      LoggerFactory.getLogger(SessionUsers.class).warn("Refused a session: {}", e.getMessage());
      throw ErrorCode.LOGIN_REFUSED
          .raise(
              "hadoop.proxyuser.%s.* does not let %s act for %s from %s"
                  .formatted(login, login, wanted, address.getHostAddress()))
          .causedBy(e);
    }
    LoggerFactory.getLogger(SessionUsers.class)
        .info("{} at {} acts for {}", login, address.getHostAddress(), wanted);
  }

  private static ImpersonationProvider rules(Configuration configuration) {
    // Hadoop keeps the first mapping that is asked for, which must be the site's.
    Groups.getUserToGroupsMappingService(configuration);
    ImpersonationProvider rules =
        ReflectionUtils.newInstance(
            configuration.getClass(
                CommonConfigurationKeysPublic.HADOOP_SECURITY_IMPERSONATION_PROVIDER_CLASS,
                DefaultImpersonationProvider.class,
                ImpersonationProvider.class),
            configuration);
    rules.init(ProxyUsers.CONF_HADOOP_PROXYUSER);
    return rules;
  }
}
