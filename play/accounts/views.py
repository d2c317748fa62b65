"""Signing up, in and out. Signing up gives a guest's own row a name and password, so nothing has to move."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login, views
from django.contrib.auth.forms import (
    PasswordChangeForm,
    SetPasswordMixin,
    UserCreationForm,
)
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from play.accounts.access import PASSWORD_BACKEND, was_signed_out
from play.models import Player
from play.web.limits import HOUR, client_address, seconds_to_wait
from play.web.refusals import too_many

_PASSWORD_ADVICE = "At least 8 characters, and not a common one."
_SESSION_ENDED = (
    "This browser was signed out after the form was opened, so a new account would start empty. "
    "If you signed up a moment ago, sign in with that name: your hands are there."
)


class ComplainsAtFirstPassword(SetPasswordMixin):  # type: ignore[type-arg]
    """Django puts what is wrong with a password under the field that only repeats it."""

    def validate_password_for_user(self, user: Any, password_field_name: str = "password2") -> None:
        super().validate_password_for_user(user, password_field_name.replace("2", "1"))


class SignUpForm(ComplainsAtFirstPassword, UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["username"]
        help_texts = {"username": "Letters, digits and @ . + - _"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, initial={"username": ""}, **kwargs)
        self.fields["username"].widget.attrs["autocomplete"] = "username"
        self.fields["password1"].help_text = _PASSWORD_ADVICE
        self.fields["password2"].help_text = ""


class NewPasswordForm(ComplainsAtFirstPassword, PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_ADVICE
        self.fields["new_password2"].help_text = ""


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Player) and not request.user.is_guest:
        return redirect("settings")
    # A fresh copy, because even a form that fails writes into its instance.
    guest = Player.objects.filter(pk=request.user.pk or 0).first()
    form = SignUpForm(request.POST if request.method == "POST" else None, instance=guest)
    player = None
    if form.is_bound and was_signed_out(request):
        form.add_error(None, _SESSION_ENDED)
    elif form.is_valid():
        if wait := seconds_to_wait(
            f"sign-ups:{client_address(request)}", settings.LIMITS.sign_ups_per_hour, HOUR
        ):
            return too_many(request, "Too many accounts have been made from your address.", wait)
        player = _open_account(form)
    if player := player or _already_opened(request):
        login(request, player, PASSWORD_BACKEND)
        messages.success(request, f"Welcome, {player.username}. Your hands and settings are kept.")
        return redirect("table")
    return render(request, "play/sign_up.html", {"form": form})


def _open_account(form: SignUpForm) -> Player | None:
    player: Player = form.save(commit=False)
    player.is_guest = False
    try:
        with transaction.atomic():
            if not player.pk or Player.objects.filter(pk=player.pk, is_guest=True).update(is_guest=False):
                player.save()
                return player
        form.add_error(None, "You signed up a moment ago. Sign in with that name: your hands are there.")
    except IntegrityError:
        form.add_error("username", "Somebody took that name a moment ago.")
    return None


def _already_opened(request: HttpRequest) -> Any:
    """The account that an earlier sending of this same form made, whose answer the browser never saw."""
    name = Player.normalize_username(request.POST.get("username", "").strip())
    accounts = Player.objects.filter(username=name, is_guest=False)
    # A guest who is still here must not be moved to another account, away from their hands.
    if "\0" not in name and (accounts.filter(pk=request.user.pk) if request.user.pk else accounts).exists():
        return authenticate(request, username=name, password=request.POST.get("password1", ""))
    return None


@require_safe
@never_cache
def who(request: HttpRequest) -> HttpResponse:
    """Whose browser this is. A browser tells a script nothing about a socket that was refused."""
    # Django clears a dead session's cookie, and this answer may arrive after a sign-in has set a new one.
    request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
    return JsonResponse({"player": request.user.pk})


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    form_class = NewPasswordForm
    template_name = "play/change_password.html"
    success_url = reverse_lazy("settings")
    success_message = "Your password is changed."

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if getattr(request.user, "is_guest", False):
            return redirect("sign-up")
        return super().get(request, *args, **kwargs)
