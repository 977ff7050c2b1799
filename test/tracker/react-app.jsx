// A small shop on React Router. A page's data comes when the test calls `deliver()`.
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, Link, Navigate, Outlet, redirect, ScrollRestoration } from 'react-router';
import { RouterProvider } from 'react-router/dom';

const Page = ({ name }) => (
  <>
    <title>{name}</title>
    <h1>{name}</h1>
  </>
);

function Product() {
  const [name, setName] = useState('Loading');
  useEffect(() => void (window.deliver = () => setName('Fern')), []);
  return <Page name={name} />;
}

const Layout = () => (
  <>
    {['fern', 'account', 'sale', 'old-help'].map((to) => (
      <p key={to}>
        <Link id={to} to={`/${to}`}>
          {to}
        </Link>
      </p>
    ))}
    <Outlet />
    <ScrollRestoration />
  </>
);

const router = createBrowserRouter([
  {
    element: <Layout />,
    children: [
      { path: '/', element: <Navigate to="/home" replace /> },
      { path: '/home', element: <Page name="Home" /> },
      { path: '/fern', element: <Product /> },
      { path: '/account', element: <Navigate to="/login" replace /> },
      { path: '/login', element: <Page name="Log in" /> },
      { path: '/sale', element: <Navigate to="/offers" /> },
      { path: '/offers', element: <Page name="Offers" /> },
      { path: '/old-help', loader: () => redirect('/help') },
      { path: '/help', element: <Page name="Help" /> },
    ],
  },
]);

createRoot(document.getElementById('app')).render(<RouterProvider router={router} />);
