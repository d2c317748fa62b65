from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from play.accounts import views

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", LoginView.as_view(template_name="play/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("who/", views.who, name="who"),
    path("password/", views.ChangePassword.as_view(), name="change-password"),
]
