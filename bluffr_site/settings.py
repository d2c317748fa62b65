"""Django's settings. They are safe as they stand; docs/deployment.md lists the variables that change them."""

import sys
from datetime import timedelta
from typing import Any

import environ

from bluffr_site import logs
from bluffr_site.environment import read_count, read_limits, read_switch, secret_key
from engine.folders import home_folder, shipped_folder
from engine.jobs.executor import available_cores

env = environ.Env()

BLUFFR_HOME = home_folder()
LIMITS = read_limits()
BEHIND_TLS_PROXY = read_switch("BLUFFR_TLS_PROXY")
CLUSTER = env.str("BLUFFR_CLUSTER", "")
WORKERS = read_count("BLUFFR_WORKERS", max(available_cores() // 4, 1) + 1)
RUNS_TASKS = not read_switch("BLUFFR_TASKS_ELSEWHERE")
REDIS_URL = env.str("REDIS_URL", "")

DEBUG = read_switch("BLUFFR_DEBUG")
SECRET_KEY = env.str("BLUFFR_SECRET_KEY", "") or secret_key(BLUFFR_HOME)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *map(str.strip, env.list("BLUFFR_HOSTS", default=[]))]

INSTALLED_APPS = [
    "play",
    "play.compute",
    "play.leaks",
    "play.review",
    "play.practice",
    "play.study",
    "play.train",
    "play.versions",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "csp",
    "django_tasks",
    "django_tasks_db",
    "ninja",
    "servestatic",
]
if "runserver" in sys.argv:
    # It gives that command sockets, but would slow every other one by importing Twisted.
    INSTALLED_APPS.insert(0, "daphne")
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "bluffr_site.middleware.on_one_thread",
]
ROOT_URLCONF = "bluffr_site.urls"
ASGI_APPLICATION = "bluffr_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [shipped_folder("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": BLUFFR_HOME / "bluffr.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        # A deferred transaction that turns into a write fails at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }

# Somebody is waiting for the tasks of the first queue.
TASKS = {"default": {"BACKEND": "play.compute.queue.OnceBackend", "QUEUES": ["page", "default"]}}

if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.core.RedisChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "capacity": 2000, "expiry": 10, "group_expiry": 30},
        }
    }

STATIC_URL = "/static/"
STATICFILES_DIRS = [shipped_folder("static")]
SERVESTATIC_USE_FINDERS = True
# Modules import each other by plain name, so the browser asks whether each has changed.
SERVESTATIC_MAX_AGE = 0

# Accounts

AUTH_USER_MODEL = "play.Player"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "table"
LOGOUT_REDIRECT_URL = "sign-in"
SESSION_COOKIE_NAME = "bluffr_session"
# The cookie is a guest's only key to their hands.
SESSION_COOKIE_AGE = 365 * 24 * 3600

AXES_FAILURE_LIMIT = LIMITS.login_attempts
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "play.web.limits.client_address"
AXES_LOCKOUT_TEMPLATE = "play/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

# Security

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
CSRF_FAILURE_VIEW = "play.web.refusals.stale_form"
if BEHIND_TLS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LOGGING = logs.LOGGING
